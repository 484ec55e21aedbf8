# The gas ratios of IEC 60599 for transformers filled with mineral oil. It is an example, and no substitute for the
# standard: the ratios mean something only once a gas has passed its typical value, or is rising quickly.
format: 2
decision: fault

attributes:
  # From the laboratory.
  H2: {type: number, label: hydrogen, unit: ppm, limits: [0, null]}
  CH4: {type: number, label: methane, unit: ppm, limits: [0, null]}
  C2H2: {type: number, label: acetylene, unit: ppm, limits: [0, null]}
  C2H4: {type: number, label: ethylene, unit: ppm, limits: [0, null]}
  C2H6: {type: number, label: ethane, unit: ppm, limits: [0, null]}
  # Computed.
  arcing: {type: number, label: acetylene to ethylene, formula: C2H2 / C2H4}
  heating: {type: number, label: methane to hydrogen, formula: CH4 / H2}
  heat: {type: number, label: ethylene to ethane, formula: C2H4 / C2H6}
  fault: {type: category, values: [PD, D1, D2, D1/D2, T1, T2, T3]}

classes:
  PD: {advice: Partial discharges.}
  D1: {advice: Discharges of low energy.}
  D2: {advice: Discharges of high energy.}
  D1/D2: {advice: Discharges. The ratios do not tell their energy.}
  T1: {advice: A thermal fault below 300 °C.}
  T2: {advice: A thermal fault between 300 and 700 °C.}
  T3: {advice: A thermal fault above 700 °C.}

rules:
  - id: partial
    if: {heating: {below: 0.1}, heat: {below: 0.2}}
    then: {fault: PD}
  - id: either-energy
    if: {arcing: {above: 1, at_most: 2.5}, heating: {at_least: 0.1, at_most: 0.5}, heat: {above: 2}}
    then: {fault: D1/D2}
    note: The ranges of D1 and D2 overlap here.
  - id: low-energy
    if: {arcing: {above: 1}, heating: {at_least: 0.1, at_most: 0.5}, heat: {above: 1}}
    then: {fault: D1}
  - id: high-energy
    if: {arcing: {at_least: 0.6, at_most: 2.5}, heating: {at_least: 0.1, at_most: 1}, heat: {above: 2}}
    then: {fault: D2}
  - id: warm
    if: {heating: {above: 1}, heat: {below: 1}}
    then: {fault: T1}
  - id: hot
    if: {arcing: {below: 0.1}, heating: {above: 1}, heat: {at_least: 1, at_most: 4}}
    then: {fault: T2}
  - id: very-hot
    if: {arcing: {below: 0.2}, heating: {above: 1}, heat: {above: 4}}
    then: {fault: T3}
