# Groups of stays: those whose column lies from `least` (default 1) to `most`. A group whose column
# the contract lacks is skipped. `conditions` counts the contract's features of kind `condition`,
# each of which describes the cohort too.
cohort:
  age under 45: {column: age, least: 0, most: 44.99}
  age 45 to 64: {column: age, least: 45, most: 64.99}
  age 65 to 79: {column: age, least: 65, most: 79.99}
  age 80 and over: {column: age, least: 80}
  female: {column: sex=female}
  male: {column: sex=male}

errors:
  age over 70: {column: age, least: 70.01}
  female: {column: sex=female}
  male: {column: sex=male}
  COPD: {column: copd}
  two or more conditions: {column: conditions, least: 2}
  stay of 2 days or less: {column: length_of_stay_days, least: 0, most: 2}
  repeat admission: {column: prior_admissions_30d}
  admitted in the year before: {column: log_admissions_1y, least: 0.1}
  over 10 drugs: {column: medications_count, least: 11}
