# How the words of any name are normalised, on both sides. Model-written.
fillers: [of, in, by, the, and, or, for, to, on, nos, unspecified]
# Singular forms only: plurals are removed first.
same:
  antibody: ab
  antigen: ag
  leucocyte: leukocyte
  ionised: ionized
  tumour: tumor
  colour: color
  titre: titer
  calculated: calculation
  calc: calculation
  auto: automated
  hour: hr
  tab: tablet
  cap: capsule
  inj: injection
  soln: solution
  susp: suspension
  ii: "2"
  iii: "3"
# Words of a drug's name that say how it is given or which salt it is, and not what it is.
drug_forms: [mg, mcg, ug, g, gm, ml, meq, unt, unit, hr, oral, tablet, capsule, injection,
  injectable, solution, suspension, syringe, prefilled, topical, cream, ointment, extended, delayed,
  release, chewable, inhalation, inhaler, rectal, suppository, patch, vial, bag, po, iv, flush,
  hydrochloride, hcl, tartrate, succinate, maleate, besylate, mesylate, fumarate, bitartrate]
