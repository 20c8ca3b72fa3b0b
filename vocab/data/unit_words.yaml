# The parts from which laboratories and pharmacies spell units. Model-written.
# Each entry is `UCUM: [spellings]`. Spellings are in lower case, without spaces or dots, and match
# in the plural too. A spelling under several codes is ambiguous: the test settles it, and
# otherwise the first is taken.

prefixes:
  k: [k, kilo]
  d: [d, deci]
  c: [c, centi]
  m: [m, milli, mili]
  u: [u, mc, micro, mic, mk]
  n: [n, nano]
  p: [p, pico]
  f: [f, femto]

# Units that take a prefix.
metric:
  g: [g, gm, gram, gramme, grm]
  L: [l, liter, litre, ltr, lt]
  mol: [mol, mole]
  eq: [eq, equiv, equivalent, val]
  osm: [osm, osmol, osmole]
  U: [u, unit, unt]
  "[IU]": [iu, ui, ie, internationalunit, intunit, intlunit, iunit]
  kat: [kat, katal]
  m: [m, meter, metre]
  s: [s, sec, second]
  Pa: [pa, pascal]
  m[Hg]: [mhg, meterofmercury, metersofmercury, metresofmercury, metermercurycolumn]
  m[H2O]: [mh2o, mh20, meterofwater, metersofwater, metresofwater]
  cal: [cal, calorie]
  Ci: [ci, curie]
  Gy: [gy]
  Bq: [bq, becquerel]
  J: [j, joule]
  V: [volt]
  Hz: [hz, hertz]

# Units that take none, and spellings that would mislead if they were read by their parts.
plain:
  "%": ["%", percent, pct, percentage, vol%]
  "1": ["1"]
  min: [min, minute, mn]
  h: [h, hr, hour]
  d: [d, day]
  wk: [wk, week]
  mo: [mo, month]
  a: [a, y, yr, year]
  Cel: [c, cel, degc, degreec, degreesc, celsius, celcius, centigrade, degreecelsius, degreescelsius,
    degcelsius, degcentigrade, degreescentigrade, oc]
  "[degF]": [f, degf, degreef, degreesf, fahrenheit, degreefahrenheit, degreesfahrenheit,
    degfahrenheit]
  K: [k, kelvin]
  deg: [deg, degree]
  "[lb_av]": [lb, pound]
  "[oz_av]": [oz, ounce]
  "[stone_av]": [stone]
  "[in_i]": [in, inch, inches, '"']
  "[ft_i]": [ft, foot, feet]
  "[foz_us]": [floz, fluidounce]
  "[tsp_us]": [tsp, teaspoon]
  "[tbs_us]": [tbsp, tablespoon]
  "[drp]": [drop, gtt, drp]
  kg: [kilo]
  mL: [cc]
  um: [micron]
  mm3: [cmm]
  mm[Hg]: [torr]
  mV: [mv]
  MBq: [mbq]
  GBq: [gbq]
  mbar: [mbar]
  dB: [db]
  cP: [centipoise]
  "[pH]": [ph, phunit]
  "[HPF]": [hpf, highpowerfield]
  "[LPF]": [lpf, lowpowerfield]
  "[ppm]": [ppm]
  "[CFU]": [cfu]
  "[arb'U]": [au, arbu, arbunit, arbitraryunit]
  "[EU]": [eu, ehrlichunit]
  "[GPL'U]": [gpl, gplu, gplunit]
  "[MPL'U]": [mpl, mplu, mplunit]
  "[APL'U]": [apl, aplu, aplunit]
  "{ratio}": [ratio]
  "{fraction}": [fraction]
  "{INR}": [inr]
  "{Log_copies}": [logcopies, log10copies, logcop, log10cop]
  "{Log_IU}": [logiu, log10iu]
  "{index}": [index]
  "[beth'U]": [bethesda, bethesdaunit]
  "{titer}": [titer, titre]
  "{score}": [score]
  "{tbl}": [tab, tablet]
  "{capsule}": [cap, capsule]
  "{actuat}": [puff, spray, actuation, actuat]
  "{dose}": [dose]
  /min: [bpm]
  mmol/L: [millimolar]
  umol/L: [micromolar]
  nmol/L: [nanomolar]

# Readings that are taken only when the usual one does not fit the test. An enzyme's
# "international unit" is UCUM's U, and a hormone's "unit" is the international one.
second_readings:
  U: ["[IU]"]
  "[IU]": [U]
  mm: [mmol/L]
  um: [umol/L]
  nm: [nmol/L]

# Words for a number of things.
multiples:
  10*3: [thou, xthou, thous, thousand, thsd, thsnd, tho, th, "1000", x1000]
  10*5: [lakh, lac]
  10*6: [mil, mill, million, mio]
  10*9: [bil, bill, billion, giga, gpt]
  10*12: [tera, trillion, tril, tpt]

# Letters that mean something else before a volume: nobody reports kelvins or metres per microlitre.
before_a_litre:
  g: [g]
  10*9: [g]
  10*12: [t]
before_a_volume:
  10*3: [k, t, xk]
  10*6: [m]
  mmol: [mm]
  umol: [um]
  nmol: [nm]
  pmol: [pm]

# What is counted or measured. It becomes an annotation, which changes no value.
things:
  "": ["#", count, number, "no", beat, breath, resp, b, br, calc, calculated, time, organism,
    total, activity, inhibition, saturation, bodyweight]
  "{cells}": [cell]
  "{copies}": [copy, copies]
  "{WBC}": [wbc, leukocyte, leu]
  "{RBC}": [rbc, erythrocyte]
  "{creat}": [creat, creatinine, crea, cre, cr, crt]
  "{HGB}": [hb, hgb, hemoglobin, haemoglobin]
  "{H2O}": [h2o, h20, water]
  "{FEU}": [feu]
  "{DDU}": [ddu]

# As written, these have two meanings in use, so they are understood only for a known test.
undecided: [G/L, G/l, K, k, M, MU, MIU, CU]
