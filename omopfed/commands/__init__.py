"""What each command does, and its arguments. A command's docstring is its help.

Imports wait inside the functions: the process must go private before a library starts a thread,
and no command should wait for Spark or PyTorch unless it uses them.
"""
