# Qualitative results: `SNOMED CT code: [spellings]`, in lower case. Model-written.
# "Reactive" and "normal" are other concepts than "positive" and "negative", and are not read as them.
10828004: [positive, pos, +ve, positif, positivo]
260385009: [negative, neg, -ve, negatif, negativo]
260373001: [detected]
260415000: [not detected, none detected, non detected, nondetected, undetected, not det]
42425007: [equivocal]
52101004: [present]
720735008: [presumptive positive, presumptive pos]
