# A centrifugal pump, in three steps: readings give the state of the oil and of the suction side, those and the
# vibration give the fault, and the fault gives the urgency. The thresholds are examples, not limits for a real pump.
format: 2
decision: fault
resolve: best
default: none

attributes:
  # Read at the pump.
  vibration: {type: number, unit: mm/s, limits: [0, 100], question: "What is the overall vibration (RMS)?"}
  phase: {type: category, values: [stable, unstable], question: "How is the phase of the vibration?"}
  oil_temp: {type: number, label: oil temperature, unit: °C, limits: [-40, 200], question: "How hot is the oil?"}
  oil_look: {type: category, label: oil appearance, values: [clear, milky, dark], question: "How does the oil look?"}
  suction_margin:
    type: number
    label: suction margin
    unit: m
    limits: [-10, 100]
    question: How much head is there above what the pump needs?
  noise: {type: category, values: [normal, gravel, whine], question: "What does the pump sound like?"}
  # Concluded by rules, unless the case gives them: a laboratory's word on the oil wins.
  lubrication: {type: category, values: [good, poor]}
  starved: {type: boolean, label: starved suction}
  fault: {type: category, values: [cavitation, bearing, misalignment, unbalance, none]}
  urgency: {type: category, values: [today, next stop]}

classes:
  cavitation: {advice: Clean the suction strainer and open the suction valve fully.}
  bearing: {advice: "Change the oil, and replace the bearing if the vibration stays."}
  misalignment: {advice: Check the coupling and the hold-down bolts.}
  unbalance: {advice: Inspect the impeller for deposits and wear.}

rules:
  # Step 1: the oil and the suction side.
  - id: hot-oil
    if: {oil_temp: {at_least: 80}}
    then: {lubrication: poor}
    confidence: 0.9
  - id: spoilt-oil
    if: {oil_look: [milky, dark]}
    then: {lubrication: poor}
    confidence: 0.8
    note: Milky oil holds water; dark oil has been overheated.
  - id: sound-oil
    if: {oil_temp: {below: 80}, oil_look: clear}
    then: {lubrication: good}
    confidence: 0.95
  - id: no-margin
    if: {suction_margin: {below: 0.5}}
    then: {starved: true}
    confidence: 0.95
  - id: gravel-noise
    if: {suction_margin: [{at_least: 0.5, below: 1.5}, {missing: true}], noise: gravel}
    then: {starved: true}
    confidence: 0.7
  # An exception goes above the rule that it is an exception to.
  - id: fed
    if: {}
    then: {starved: false}
    confidence: 0.9

  # Step 2: the fault.
  - id: cavitating
    if: {starved: true, vibration: {above: 2.8}}
    then: {fault: cavitation}
    confidence: 0.9
  - id: worn-bearing
    if: {starved: false, lubrication: poor, vibration: {above: 2.8}}
    then: {fault: bearing}
    confidence: 0.85
  - id: misaligned
    if: {starved: false, lubrication: good, vibration: {above: 4.5}, phase: unstable}
    then: {fault: misalignment}
    confidence: 0.8
  - id: unbalanced
    if: {starved: false, lubrication: good, vibration: {above: 4.5}, phase: stable}
    then: {fault: unbalance}
    confidence: 0.8
  - id: quiet
    if: {vibration: {at_most: 2.8}}
    then: {fault: none}
    confidence: 0.97
  - id: whining-bearing
    if: {noise: whine}
    then: {fault: bearing}
    enabled: false
    note: A motor on a variable-speed drive whines too.

  # Step 3: the urgency.
  - id: severe
    if: {fault: {not: none}, vibration: {above: 7.1}}
    then: {urgency: today}
  - id: planned
    if: {fault: {not: none}}
    then: {urgency: next stop}
