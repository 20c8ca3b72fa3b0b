# Clinicians' shorthand -> the vocabularies' words, with `|` between several meanings.
# Model-written; no clinician has reviewed it.
c section: cesarean section
cabg: coronary artery bypass graft
cath: catheterization
cpr: cardiopulmonary resuscitation
ct: computed tomography
cxr: plain chest x ray
ecg: electrocardiographic
echo: echocardiography
egd: esophagogastroduodenoscopy
ekg: electrocardiographic
ercp: endoscopic retrograde cholangiopancreatography
hd: hemodialysis
lap: laparoscopic
lp: lumbar puncture
lt: left
mri: magnetic resonance imaging
orif: open reduction internal fixation
pci: percutaneous coronary intervention
picc: peripherally inserted central catheter
rt: right
tha: total replacement hip
tka: total knee replacement
turp: transurethral prostatectomy
us: ultrasonography
xr: x ray
