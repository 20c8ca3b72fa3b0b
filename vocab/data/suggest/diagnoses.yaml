# Clinicians' shorthand -> the vocabularies' words, with `|` between several meanings.
# Model-written; no clinician has reviewed it.
af: atrial fibrillation
afib: atrial fibrillation
aki: acute kidney injury|acute renal failure|acute kidney failure
ards: acute respiratory distress syndrome
bph: benign prostatic hyperplasia
cad: coronary arteriosclerosis
chf: congestive heart failure
chr: chronic
ckd: chronic kidney disease
copd: chronic obstructive lung disease|chronic obstructive pulmonary disease
cva: cerebrovascular accident
dka: diabetic ketoacidosis
dm: diabetes mellitus
dm1: type 1 diabetes mellitus
dm2: type 2 diabetes mellitus
dvt: deep venous thrombosis
esrd: end stage renal disease
fx: fracture
gerd: gastroesophageal reflux disease
gi: gastrointestinal
heart attack: myocardial infarction
hf: heart failure
high blood pressure: essential hypertension
hld: hyperlipidemia
htn: essential hypertension
hx: history
kidney: renal
mi: myocardial infarction
nstemi: non st segment elevation myocardial infarction
osa: obstructive sleep apnea
pe: pulmonary embolism
pna: pneumonia
pvd: peripheral vascular disease
renal: kidney
sob: dyspnea
stemi: st segment elevation myocardial infarction
stroke: cerebrovascular accident|cerebral infarction
t1dm: type 1 diabetes mellitus
t2dm: type 2 diabetes mellitus
tia: transient cerebral ischemia
uti: urinary tract infection
w: with
wo: without
w o: without
