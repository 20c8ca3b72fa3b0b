# What laboratories call a test -> LOINC's words for it, with `|` between several meanings.
# The analyte table's `also_called` counts too. Model-written; no clinician has reviewed it.

# Words about the result, not the test
count: ""
level: ""
lvl: ""
absolute: ""
abs: ""
percent: ""
pct: "|procalcitonin"
result: ""
value: ""
measured: ""
quantitative: ""
quant: ""
qualitative: presence
qual: presence
random: ""
serology: ab
test: ""
total: ""
screen: ""
anti: ab|
pcr: naa probe|dna|rna
poc: "|glucometer"
dipstick: test strip
smear: light microscopy
interp: interpretation

# Blood cells
wbc: leukocytes
white blood cells: leukocytes
white cells: leukocytes
rbc: erythrocytes
red blood cells: erythrocytes
red cells: erythrocytes
nrbc: nucleated erythrocytes
plt: platelets
hgb: hemoglobin
hb: hemoglobin
hct: hematocrit
rdw: erythrocyte distribution width
mpv: platelet mean volume
retic: reticulocytes
polys: polymorphonuclear cells|neutrophils
pmn: polymorphonuclear cells
segs: segmented neutrophils
bands: band form neutrophils
lymphs: lymphocytes
monos: monocytes
eos: eosinophils
basos: basophils
metas: metamyelocytes
myelos: myelocytes
atypical lymphocytes: variant lymphocytes
reactive lymphocytes: variant lymphocytes
teardrop cells: dacrocytes
tear drop cells: dacrocytes
echinocytes: burr cells
spur cells: acanthocytes
fragmented cells: fragments|schistocytes
fetal hemoglobin: hemoglobin f
esr: erythrocyte sedimentation rate
sed rate: erythrocyte sedimentation rate
occult blood: hemoglobin gastrointestinal
g6pd: glucose 6 phosphate dehydrogenase
coombs: antiglobulin test

# Coagulation
pt: prothrombin time
ptt: aptt
partial thromboplastin time: aptt
act: activated clotting time
fdp: fibrin fibrinogen fragments
fibrin degradation products: fibrin fibrinogen fragments
vwf: von willebrand factor
at3: antithrombin
antithrombin iii: antithrombin
drvvt: dilute russell viper venom
anti xa: heparin
functional: actual normal|activity

# Chemistry and gases
co2: carbon dioxide
tco2: carbon dioxide total
pco2: carbon dioxide partial pressure
po2: oxygen partial pressure
o2: oxygen
fio2: inhaled oxygen concentration
sat: saturation
peep: positive end expiratory pressure
hco3: bicarbonate
na: sodium
k: potassium
cl: chloride
ca: calcium|cancer ag
mg: magnesium
phos: phosphate|phosphatase
phosphorus: phosphate
alk: alkaline
bun: urea nitrogen
creat: creatinine
cr: creatinine
glu: glucose
gluc: glucose
prot: protein
alb: albumin
microalbumin: albumin
albumin: microalbumin
bili: bilirubin
chol: cholesterol
trig: triglyceride
osm: osmolality
gfr: glomerular filtration rate
egfr: glomerular filtration rate
eag: glucose mean value estimated from glycated hemoglobin
a1c: hemoglobin a1c
hba1c: hemoglobin a1c
glycated hemoglobin: hemoglobin a1c
alt: alanine aminotransferase
ast: aspartate aminotransferase
alp: alkaline phosphatase
ggt: gamma glutamyl transferase
ld: lactate dehydrogenase
ldh: lactate dehydrogenase
ck: creatine kinase
cpk: creatine kinase
ace: angiotensin converting enzyme
crp: c reactive protein
hs: high sensitivity
bnp: natriuretic peptide b
ntprobnp: natriuretic peptide b prohormone n terminal
tibc: iron binding capacity
uibc: iron binding capacity unsaturated
tsat: iron saturation
bhb: beta hydroxybutyrate
sg: specific gravity
spep: protein fractions electrophoresis
upep: protein fractions electrophoresis
ife: immunofixation
epi: epithelial cells

# Hormones, vitamins and tumour markers
tsh: thyrotropin
thyroid stimulating hormone: thyrotropin
t3: triiodothyronine t3
t4: thyroxine t4
tbg: thyroxine binding globulin
tpo: thyroperoxidase
thyroid peroxidase: thyroperoxidase
pth: parathyrin
parathyroid hormone: parathyrin
fsh: follitropin
follicle stimulating hormone: follitropin
lh: lutropin
luteinizing hormone: lutropin
acth: corticotropin
growth hormone: somatotropin
igf: insulin like growth factor
hcg: choriogonadotropin
human chorionic gonadotropin: choriogonadotropin
pregnancy: choriogonadotropin
dhea: dehydroepiandrosterone
shbg: sex hormone binding globulin
vit: vitamin
vitamin b12: cobalamin
vitamin b1: thiamine
vitamin b6: pyridoxine
vitamin a: retinol
vitamin c: ascorbate
vitamin e: tocopherol
25 oh: 25 hydroxyvitamin
afp: alpha 1 fetoprotein
cea: carcinoembryonic ag
psa: prostate specific ag

# Immunology
immunoglobulin a: iga
immunoglobulin e: ige
immunoglobulin g: igg
immunoglobulin m: igm
ana: nuclear ab
antinuclear: nuclear ab
anca: neutrophil cytoplasmic ab
ama: mitochondria ab
asma: smooth muscle ab
dsdna: dna double strand
rf: rheumatoid factor
ccp: cyclic citrullinated peptide
ttg: tissue transglutaminase
anticardiolipin: cardiolipin ab
aso: streptolysin o ab
ch50: complement total hemolytic

# Infections
hep: hepatitis
hav: hepatitis a virus
hbv: hepatitis b virus
hcv: hepatitis c virus
hbsag: hepatitis b virus surface ag
cmv: cytomegalovirus
ebv: epstein barr virus
vca: capsid
ebna: epstein barr virus nuclear ab
hsv: herpes simplex virus
vzv: varicella zoster virus
hpv: human papilloma virus
rsv: respiratory syncytial virus
flu: influenza virus
covid: sars cov 2
rubeola: measles virus
rpr: reagin ab rpr
syphilis: treponema pallidum|reagin ab
lyme: borrelia burgdorferi
monospot: heterophile ab
c diff: clostridioides difficile
h pylori: helicobacter pylori
mrsa: methicillin resistant staphylococcus aureus
gc: neisseria gonorrhoeae
tb: mycobacterium tuberculosis

# Drugs
etoh: ethanol
alcohol: ethanol
thc: tetrahydrocannabinol|cannabinoids
marijuana: cannabinoids|tetrahydrocannabinol
pcp: phencyclidine
paracetamol: acetaminophen
fk506: tacrolimus
rapamycin: sirolimus
cyclosporin: cyclosporine
