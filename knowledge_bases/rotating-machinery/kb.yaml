format: 2
decision: D
resolve: best
default: 1
attributes:
  C1: {type: number, range: [0, 1]}
  C2: {type: number, range: [0, 1]}
  C3: {type: number, range: [0, 1]}
  C4: {type: number, range: [0, 1]}
  C5: {type: number, range: [0, 1]}
  D: {type: number, values: [0, 1]}
classes:
  0: {cases: 45, unmatched: 0}
  1: {cases: 90, unmatched: 0}
rules:
  - id: R1
    if: {C5: 0}
    then: {D: 1}
    support: 38
    confidence: 0.567164
    coverage: 0.422222
    fingerprint: "62aca343"
  - id: R2
    if: {C5: 1}
    then: {D: 1}
    support: 52
    confidence: 0.764706
    coverage: 0.577778
    fingerprint: a9f070e6
  - id: R3
    if: {C5: 0, C3: 0}
    then: {D: 0}
    support: 29
    confidence: 0.690476
    coverage: 0.644444
    fingerprint: "4c7b6158"
  - id: R4
    if: {C5: 0, C3: 1}
    then: {D: 1}
    support: 25
    confidence: 1
    coverage: 0.277778
    fingerprint: e6ea884b
  - id: R5
    if: {C5: 1, C3: 0}
    then: {D: 0}
    support: 16
    confidence: 1
    coverage: 0.355556
    fingerprint: "8727b2fd"
  - id: R6
    if: {C5: 1, C3: 1}
    then: {D: 1}
    support: 52
    confidence: 1
    coverage: 0.577778
    fingerprint: "2db65bee"
  - id: R7
    if: {C5: 0, C3: 0, C1: 0}
    then: {D: 0}
    support: 29
    confidence: 1
    coverage: 0.644444
    fingerprint: "2f86bee0"
  - id: R8
    if: {C5: 0, C3: 1, C1: 0}
    then: {D: 1}
    support: 25
    confidence: 1
    coverage: 0.277778
    fingerprint: "851757f3"
  - id: R9
    if: {C5: 1, C3: 0, C1: 1}
    then: {D: 0}
    support: 16
    confidence: 1
    coverage: 0.355556
    fingerprint: "81bd5603"
  - id: R10
    if: {C5: 1, C3: 1, C1: 0}
    then: {D: 1}
    support: 32
    confidence: 1
    coverage: 0.355556
    fingerprint: "4e4b8456"
  - id: R11
    if: {C5: 0, C3: 0, C2: 1}
    then: {D: 0}
    support: 29
    confidence: 1
    coverage: 0.644444
    fingerprint: "3c04bc9b"
  - id: R12
    if: {C5: 0, C3: 1, C2: 0}
    then: {D: 1}
    support: 25
    confidence: 1
    coverage: 0.277778
    fingerprint: f3f26ece
  - id: R13
    if: {C5: 1, C3: 0, C2: 0}
    then: {D: 0}
    support: 16
    confidence: 1
    coverage: 0.355556
    fingerprint: "923f5478"
  - id: R14
    if: {C5: 1, C3: 1, C2: 0}
    then: {D: 1}
    support: 52
    confidence: 1
    coverage: 0.577778
    fingerprint: "38aebd6b"
  - id: R15
    if: {C5: 0, C3: 0, C4: 1}
    then: {D: 0}
    support: 29
    confidence: 1
    coverage: 0.644444
    fingerprint: e27f4cf9
  - id: R16
    if: {C5: 0, C3: 1, C4: 1}
    then: {D: 1}
    support: 25
    confidence: 1
    coverage: 0.277778
    fingerprint: f01f4729
  - id: R17
    if: {C5: 1, C3: 0, C4: 0}
    then: {D: 0}
    support: 16
    confidence: 1
    coverage: 0.355556
    fingerprint: f4b546d9
  - id: R18
    if: {C5: 1, C3: 1, C4: 1}
    then: {D: 1}
    support: 32
    confidence: 1
    coverage: 0.355556
    fingerprint: "3b43948c"
mined:
  algorithm: rough-tree
  exact: true
  weight: count
  ignore: [object]
  options:
    min_confidence: null
    min_coverage: null
    trees: 32
    first_sample: [3, 4, 5, 6]
    family: 0
    epsilon: 0.2
    budget: 1
  seed: 0
  rows: 6
  digest: "5397dfbecb00fb7d"
  set_aside: {object: ignored, count: weight}
  seal:
    content: e06329af7a221c9a0060d855
    values: G6nhdPPBEtK2_dDDz_QfeSgZ0Hdzkp261Q0ovvjIlHNYlbPhH9IhsZUSKxA00ZHAY-jNtmlNvNma_4D83u7iCN1745VF7mFEyjxhD-gjsnP7F3a_6o0VwShVSYctu5
    rules: "62aca343T4xN057Ay a9f070e6T4xN03TYr 4c7b6158T4xN03WfsBD1 e6ea884bT4xN077AyWhA 8727b2fdT4xN06RozBD1 2db65beeT4xN03TYrWhA 2f86bee0T4xN03WfsBD187H 851757f3T4xN077AyWhAxM_ 81bd5603T4xN06RozBD1q24 4e4b8456T4xN06TYrWhAxM_ 3c04bc9bT4xN03WfsBD1TXL f3f26eceT4xN077AyWhANOJ 923f5478T4xN06RozBD1jLK 38aebd6bT4xN03TYrWhANOJ e27f4cf9T4xN03WfsBD1w-T f01f4729T4xN077AyWhA9oU f4b546d9T4xN06RozBD1GcA 3b43948cT4xN06TYrWhA9oU"
    last: 18
findings:
  Samples: ["4 of 6 distinct rows: 0 of 3 trees stable", "5 of 6 distinct rows: 3 of 5 trees stable"]
  Core: [C5]
  Dependency: {C3: 0.814, C2: 0.644, C1: 0, C4: 0, C5: 0}
  Stable reducts: ["C1, C3, C5", "C2, C3, C5", "C3, C4, C5"]
  Trees:
    "C5, C3, C1":
      - "C5 is 0 -> 1 (confidence 0.57, coverage 0.54) *"
      - "|  C3 is 0 -> 0 (confidence 0.69, coverage 0.64) *"
      - "|  |  C1 is 0 -> 0 (confidence 1.00, coverage 0.64) *"
      - "|  |  C1 is 1 -> 1 (confidence 1.00, coverage 0.19)"
      - "|  C3 is 1 -> 1 (confidence 1.00, coverage 0.36) *"
      - "|  |  C1 is 0 -> 1 (confidence 1.00, coverage 0.36) *"
      - "C5 is 1 -> 1 (confidence 0.67, coverage 0.46) *"
      - "|  C3 is 0 -> 0 (confidence 1.00, coverage 0.36) *"
      - "|  |  C1 is 1 -> 0 (confidence 1.00, coverage 0.36) *"
      - "|  C3 is 1 -> 1 (confidence 1.00, coverage 0.46) *"
      - "|  |  C1 is 0 -> 1 (confidence 1.00, coverage 0.46) *"
    "C5, C3, C2":
      - "C5 is 0 -> 1 (confidence 0.57, coverage 0.54) *"
      - "|  C3 is 0 -> 0 (confidence 0.69, coverage 0.64) *"
      - "|  |  C2 is 0 -> 1 (confidence 1.00, coverage 0.19)"
      - "|  |  C2 is 1 -> 0 (confidence 1.00, coverage 0.64) *"
      - "|  C3 is 1 -> 1 (confidence 1.00, coverage 0.36) *"
      - "|  |  C2 is 0 -> 1 (confidence 1.00, coverage 0.36) *"
      - "C5 is 1 -> 1 (confidence 0.67, coverage 0.46) *"
      - "|  C3 is 0 -> 0 (confidence 1.00, coverage 0.36) *"
      - "|  |  C2 is 0 -> 0 (confidence 1.00, coverage 0.36) *"
      - "|  C3 is 1 -> 1 (confidence 1.00, coverage 0.46) *"
      - "|  |  C2 is 0 -> 1 (confidence 1.00, coverage 0.46) *"
    "C5, C3, C4":
      - "C5 is 0 -> 1 (confidence 0.57, coverage 0.54) *"
      - "|  C3 is 0 -> 0 (confidence 0.69, coverage 0.64) *"
      - "|  |  C4 is 0 -> 1 (confidence 1.00, coverage 0.19)"
      - "|  |  C4 is 1 -> 0 (confidence 1.00, coverage 0.64) *"
      - "|  C3 is 1 -> 1 (confidence 1.00, coverage 0.36) *"
      - "|  |  C4 is 1 -> 1 (confidence 1.00, coverage 0.36) *"
      - "C5 is 1 -> 1 (confidence 0.67, coverage 0.46) *"
      - "|  C3 is 0 -> 0 (confidence 1.00, coverage 0.36) *"
      - "|  |  C4 is 0 -> 0 (confidence 1.00, coverage 0.36) *"
      - "|  C3 is 1 -> 1 (confidence 1.00, coverage 0.46) *"
      - "|  |  C4 is 1 -> 1 (confidence 1.00, coverage 0.46) *"
  meanings:
    Samples: "Trees are grown on a sample of the rows. A tree is stable if it gets all the other rows right. While none is, the sample grows."
    Core: The attributes that the last sample cannot do without. They head every tree.
    Dependency: "The largest share of any decision's cases in the last sample that one value of the attribute identifies without error. Higher ones come earlier in a tree."
    Stable reducts: "Each set of attributes tells the decisions apart as well as all do, and has a stable tree. The rules are those of these trees."
    Trees: "3 of the 3 stable trees. A line adds its condition to those that it hangs from. Confidence is the share of the cases there that have the decision after the arrow, and coverage is the share of that decision's cases that are there. Both are counted on the last sample, 5 of the 6 distinct rows, so they differ from those of the rules. A star marks a rule, before any --max-rules or --min-support."
