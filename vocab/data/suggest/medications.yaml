# Pharmacy shorthand and international names -> RxNorm's words, with `|` between several meanings.
# Model-written; no clinician has reviewed it.
adrenaline: epinephrine
apap: acetaminophen
asa: aspirin
d5w: glucose injection
dextrose: glucose
dr: delayed release
ec: delayed release
er: extended release
frusemide: furosemide
glibenclamide: glyburide
glyceryl trinitrate: nitroglycerin
hcl: hydrochloride|
hctz: hydrochlorothiazide
iv: injection
kcl: potassium chloride
lignocaine: lidocaine
nacl: sodium chloride
noradrenaline: norepinephrine
normal saline: sodium chloride
odt: disintegrating oral tablet
paracetamol: acetaminophen
pethidine: meperidine
po: oral
rifampicin: rifampin
salbutamol: albuterol
sl: sublingual
sr: extended release
supp: suppository
units: unt
xl: extended release
xr: extended release
