# What specimens and units say about a LOINC code. Model-written; no clinician has reviewed it.

# `said`: other words for the specimen, in a hospital's records or in LOINC's names.
# `near`: how well a code for another specimen serves, from 0 (the default) to 1.
specimens:
  blood:  # Laboratories say this of serum and plasma too.
    said: [bld]
    near: {serum: 1, plasma: 1, arterial blood: 0.8, venous blood: 0.8, capillary blood: 0.7,
      red cells: 0.8, cord blood: 0.4, any: 0.65}
  whole blood:
    said: [wb]
    near: {blood: 1, arterial blood: 0.8, venous blood: 0.8, capillary blood: 0.8, serum: 0.6,
      plasma: 0.6, any: 0.6}
  serum: {said: [ser], near: {plasma: 0.9, blood: 0.8, any: 0.6}}
  plasma: {said: [plas, platelet poor plasma], near: {serum: 0.9, blood: 0.8, any: 0.6}}
  arterial blood: {said: [blood arterial, arterial, abg], near: {blood: 0.8, serum: 0.5}}
  venous blood:
    said: [blood venous, venous, vbg, mixed venous blood]
    near: {blood: 0.9, serum: 0.9, plasma: 0.9}
  capillary blood: {said: [capillary, fingerstick], near: {blood: 0.8, serum: 0.5}}
  cord blood: {said: [arterial cord blood, venous cord blood], near: {blood: 0.6}}
  red cells: {said: [red blood cells], near: {blood: 0.8}}
  urine: {said: [ur, ua, urinary, urine sediment], near: {timed urine: 0.8, any: 0.6}}
  timed urine: {said: [24 hour urine, urine 24 hour, 24 h urine], near: {urine: 0.8}}
  spinal fluid:
    said: [csf, cerebrospinal fluid, cerebral spinal fluid]
    near: {body fluid: 0.65, any: 0.6}
  pleural fluid: {said: [pleural, thoracentesis], near: {body fluid: 0.65, any: 0.6}}
  peritoneal fluid:
    said: [peritoneal, ascites, ascitic fluid]
    near: {body fluid: 0.65, any: 0.6}
  pericardial fluid: {said: [pericardial], near: {body fluid: 0.65, any: 0.6}}
  synovial fluid: {said: [synovial, joint fluid, joint], near: {body fluid: 0.65, any: 0.6}}
  amniotic fluid: {said: [amniotic], near: {body fluid: 0.65, any: 0.6}}
  dialysis fluid: {said: [dialysate], near: {body fluid: 0.65, any: 0.6}}
  body fluid:
    said: [fluid, other body fluid, other fluid, bf]
    near: {any: 0.8, pleural fluid: 0.4, peritoneal fluid: 0.4, synovial fluid: 0.4,
      pericardial fluid: 0.4, spinal fluid: 0.4, amniotic fluid: 0.4, respiratory: 0.4}
  bone marrow: {said: [marrow], near: {any: 0.75, tissue: 0.5, blood: 0.4}}
  stool: {said: [feces, fecal], near: {any: 0.65}}
  respiratory:
    said: [sputum, nasopharynx, nasopharyngeal, throat, nose, respiratory specimen,
      respiratory system specimen, bronchial specimen, bronchoalveolar lavage]
    near: {any: 0.8}
  genital: {said: [cervix, vaginal fluid, urethra, genital specimen], near: {any: 0.8}}
  semen: {said: [], near: {any: 0.6}}
  saliva: {said: [oral fluid], near: {any: 0.6}}
  tissue: {said: [], near: {any: 0.8}}
  any: {said: [specimen, unspecified specimen], near: {blood: 0.8, serum: 0.8, body fluid: 0.8}}

# LOINC's properties, each with units of the dimensions that it is measured in.
quantities:
  mass/volume: [g/L]
  entitic mass/volume: [g/L]
  moles/volume: [mol/L, eq/L, osm/L]
  moles/mass: [mol/kg]
  units/volume: ["[IU]/L", U/L, "[arb'U]/L"]
  log units/volume: ["[IU]/L", /L]
  enzymatic activity/volume: [U/L, "[IU]/L"]
  enzymatic activity/mass: [U/g, "[IU]/g"]
  "#/volume": [/L]
  "log #/volume": [/L]
  "#/area": ["/[HPF]"]
  partial pressure: ["mm[Hg]"]
  mass/time: [g/d]
  moles/time: [mol/d, eq/d]
  volume rate/area: [mL/min, mL/min/m2]
  entitic volume: [fL]
  entitic mean volume: [fL]
  volume: [L]
  entitic mass: [pg]
  mass: [g]
  time: [s]
  length: [m]
  mass/mass: ["%"]
  ratio: ["%", kg/m2]
  mass ratio: ["%"]
  molar ratio: ["%"]
  "# ratio": ["%"]
  volume fraction: ["%"]
  mass fraction: ["%"]
  pure mass fraction: ["%"]
  pure volume fraction: ["%"]

# Properties whose results are not numbers.
in_words: [presence, identifier, interpretation, type, morphology, susceptibility]

# Words of a LOINC component that a hospital's name for it tends to leave out.
implied: [total, cell, virus, ab, ag, sp, finding, dna, rna]

# How a name ends if its specimen or method is the one used unless a laboratory says otherwise.
routine: [in serum or plasma, in serum, in platelet poor plasma, by automated count,
  in platelet poor plasma by coagulation assay, in urine by test strip, of urine by test strip]
