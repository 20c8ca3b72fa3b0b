# Clinicians' shorthand -> the vocabularies' words, with `|` between several meanings.
# Model-written; no clinician has reviewed it.
aicd: implantable defibrillator
icd: implantable defibrillator
ppm: cardiac pacemaker
