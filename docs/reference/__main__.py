from docs.reference.pages import generated_pages

for path, text in generated_pages().items():
    path.write_text(text, encoding="utf-8")
