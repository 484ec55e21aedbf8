format: 2
decision: diagnosis
resolve: score
default: benign
attributes:
  mean_radius: {type: number, range: [6.981, 28.11]}
  mean_texture: {type: number, range: [10.38, 39.28]}
  mean_perimeter: {type: number, range: [43.79, 188.5]}
  mean_area: {type: number, range: [143.5, 2501]}
  mean_smoothness: {type: number, range: [0.05263, 0.1634]}
  mean_compactness: {type: number, range: [0.01938, 0.3454]}
  mean_concavity: {type: number, range: [0, 0.4268]}
  mean_concave_points: {type: number, range: [0, 0.2012]}
  mean_symmetry: {type: number, range: [0.106, 0.304]}
  mean_fractal_dimension: {type: number, range: [0.04996, 0.09744]}
  radius_error: {type: number, range: [0.1115, 2.873]}
  texture_error: {type: number, range: [0.3602, 3.896]}
  perimeter_error: {type: number, range: [0.757, 21.98]}
  area_error: {type: number, range: [6.802, 542.2]}
  smoothness_error: {type: number, range: [0.002667, 0.03113]}
  compactness_error: {type: number, range: [0.002252, 0.1354]}
  concavity_error: {type: number, range: [0, 0.3038]}
  concave_points_error: {type: number, range: [0, 0.0409]}
  symmetry_error: {type: number, range: [0.009539, 0.07895]}
  fractal_dimension_error: {type: number, range: [0.0008948, 0.02286]}
  worst_radius: {type: number, range: [7.93, 36.04]}
  worst_texture: {type: number, range: [12.49, 49.54]}
  worst_perimeter: {type: number, range: [50.41, 251.2]}
  worst_area: {type: number, range: [185.2, 4254]}
  worst_smoothness: {type: number, range: [0.08125, 0.2226]}
  worst_compactness: {type: number, range: [0.03432, 0.9379]}
  worst_concavity: {type: number, range: [0, 1.252]}
  worst_concave_points: {type: number, range: [0, 0.291]}
  worst_symmetry: {type: number, range: [0.1566, 0.6638]}
  worst_fractal_dimension: {type: number, range: [0.05525, 0.173]}
  diagnosis: {type: category, values: [benign, malignant]}
classes:
  benign: {cases: 286, unmatched: 0}
  malignant: {cases: 170, unmatched: 1, base: -0.55}
rules:
  - id: R1
    if:
      mean_area: {at_most: 1000}
      mean_concave_points: {at_most: 0.1}
      area_error: {at_most: 34}
      worst_smoothness: {at_most: 0.19}
      worst_symmetry: {at_most: 0.324}
    then: {diagnosis: benign}
    weight: 1.42
    support: 240
    confidence: 0.948617
    coverage: 0.839161
    fingerprint: b7b59bd1
  - id: R2
    if: {worst_radius: {at_most: 12.4}}
    then: {diagnosis: benign}
    weight: 1.28
    support: 84
    confidence: 1
    coverage: 0.293706
    fingerprint: "43dd3de0"
  - id: R3
    if: {worst_perimeter: {at_most: 107}, worst_smoothness: {at_most: 0.141}}
    then: {diagnosis: benign}
    weight: 1.25
    support: 207
    confidence: 0.981043
    coverage: 0.723776
    fingerprint: b44febe2
  - id: R4
    if: {mean_area: {at_most: 900}, mean_concavity: {at_most: 0.12}, worst_texture: {at_most: 28}}
    then: {diagnosis: benign}
    weight: 1.16
    support: 226
    confidence: 0.945607
    coverage: 0.79021
    fingerprint: f490f47d
  - id: R5
    if: {worst_texture: {at_most: 35}, worst_concavity: {at_most: 0.2}}
    then: {diagnosis: benign}
    weight: 1.15
    support: 203
    confidence: 0.985437
    coverage: 0.70979
    fingerprint: bae1d0c0
  - id: R6
    if: {worst_smoothness: {at_most: 0.107}}
    then: {diagnosis: benign}
    weight: 0.94
    support: 56
    confidence: 0.949153
    coverage: 0.195804
    fingerprint: cfd9e2dd
  - id: R7
    if:
      mean_concavity: {above: 0.07}
      worst_texture: {above: 18}
      worst_perimeter: {above: 91.5}
      worst_concave_points: {above: 0.098}
    then: {diagnosis: malignant}
    weight: 1.41
    support: 156
    confidence: 0.891429
    coverage: 0.917647
    fingerprint: b9708c12
  - id: R8
    if: {worst_radius: {above: 16.8}}
    then: {diagnosis: malignant}
    weight: 1.33
    support: 145
    confidence: 0.947712
    coverage: 0.852941
    fingerprint: a52dd671
  - id: R9
    if: {worst_texture: {above: 23.35}, worst_area: {above: 727}}
    then: {diagnosis: malignant}
    weight: 1.2
    support: 147
    confidence: 0.896341
    coverage: 0.864706
    fingerprint: "6b849e69"
  - id: R10
    if: {area_error: {above: 18.51}, worst_concave_points: {above: 0.15}}
    then: {diagnosis: malignant}
    weight: 1.18
    support: 132
    confidence: 0.992481
    coverage: 0.776471
    fingerprint: "3afb1dd2"
  - id: R11
    if: {texture_error: {at_most: 2}, worst_area: {above: 1000}}
    then: {diagnosis: malignant}
    weight: 1.01
    support: 116
    confidence: 0.991453
    coverage: 0.682353
    fingerprint: c86e0ba5
mined:
  algorithm: compact
  options: {}
  seed: 0
  rows: 456
  digest: "9daae53dcb02011d"
  sketch:
    columns: "0PFtp6kkDPESsEsF2OlBJ8rKoMvqouOD9izY_Ck__LkkVdKbMzoEdYGrS05frxo_W"
    rate: 1
    repeats: 0.002
    bits: "CLKASgAhyYiltMJAIxYADIUSAGrDAgEFcACQGVoikFRTvCBjAAAYAoQxoFBFaIFAVqAKEcENhZmmAAAQF+AxIiZqCOcIkQCAoGAOCElHYQIQEKMBCRoICSRCAIaBAAIKEkikQlREkiAIKQSCYETMlBjoLglqERVT8kBY6EQ4EKWAAAvgi5UBCJUOiApIZSA="
  seal:
    content: fcca626619ec3dab6a8da892
    values: G6nhdY4v0tK2_d8m6_QfeSgS3fDVAUbr7pfmY5rJUJwLMuDK1PKwUQyU1HOMw2tsCBu1bCPpsVklpKUV1DgjkCvPsk_-eMcccfwd_O6KUJAmj3rDYnwbsi7RngwFWxEZxNnOSm_L2gqhSaSq2o_097WE29xmCGdymYx7kOB7gkwAW6-JSs9XeZ70PEgK-iDeEfb2oQKhF8HRDtX4rNwewbc25GTVoSusyH80xeNLrWyO9Mld1fXRgUtuhDHdwI8W7p0lyB-ZJ6KRyrPGRupsVUsjX7TrHG01qUK2yi5-TG2PCrf3OOoV6taf6jQtiX4_3NoghWrZhImNv_O3owAP39jEBpYKkr0UVQkmlpFqS45WTsJS2vkoynVqsQVkSTXRKfayLmJdl6dY8tiP1KPH7_BR_JFAue4MA7Y3do1KABemAT2g6wNKlPLYuX_RePrCbw0NqpRYaN0xCw7g3DgJtDAsX_sflB527dvi6uHcdMgGfz6H-lAqa5KV6Q5R2bYZHl2gcW5q3sbudaQZvuFkyUrRAIgIUynsUDNANI4VkgD9kUCi2jjP5daKR6KHJy5KOdxO78H7s
    rules: b7b59bd1MWVi01bE6X1k8gF9QvrfD 43dd3de0-Fkx07_Pa b44febe2s4lt02QAx9Qv f490f47dQ5JU01bE6m5lalE bae1d0c0nVXH02alEzej cfd9e2ddgYQp099Qv b9708c12lLnH00cpPVCgjlqW2D a52dd671cwK001rHF 6b849e69oaSm01VCgLYX 3afb1dd2pT5g01T1gW2D c86e0ba5fCXX02QP0LYX
    last: 11
profile:
  trust: 0.15
  attributes:
    mean_radius:
      bins: [11.18, 12.28, 13.4, 14.8, 17.94]
      cases: "0 48 1 0 0 0 0 / 0 23 12 7 5 1 0 / 0 0 0 4 48 17 0 / 0 4 31 29 0 0 0 / 0 0 29 27 0 0 0 / 0 1 0 0 0 5 22 / 0 0 1 0 0 18 14 / 0 1 3 9 22 27 0 / 0 0 0 0 0 8 39"
    mean_texture:
      bins: [15.37, 17.23, 18.83, 20.75, 23.3]
      cases: "0 13 6 10 7 8 5 / 0 14 11 7 9 4 3 / 0 19 22 10 10 5 3 / 0 16 11 14 8 6 9 / 0 11 13 12 8 6 6 / 0 1 3 5 5 8 6 / 0 1 0 9 8 6 9 / 0 1 9 6 14 20 12 / 0 1 1 3 7 13 22"
    mean_perimeter:
      bins: [71.6, 78.57, 86.5, 96.3, 117.4]
      cases: "0 48 1 0 0 0 0 / 0 23 11 7 6 1 0 / 0 0 0 6 49 14 0 / 0 6 31 27 0 0 0 / 0 0 28 28 0 0 0 / 0 0 1 0 0 5 22 / 0 0 1 0 0 20 12 / 0 0 3 8 21 30 0 / 0 0 0 0 0 6 41"
    mean_area:
      usual: [194, 1930]
      bins: [384.7, 463, 552, 676, 900, 990, 1000]
      cases: "0 48 1 0 0 0 0 0 0 / 0 23 12 7 6 0 0 0 0 / 0 0 0 5 47 17 0 0 0 / 0 4 30 29 1 0 0 0 0 / 0 0 29 27 0 0 0 0 0 / 0 1 0 0 0 0 6 0 21 / 0 0 1 0 0 11 7 1 13 / 0 1 3 8 22 28 0 0 0 / 0 0 0 0 0 2 5 1 39"
    mean_smoothness:
      bins: [0.08275, 0.08874, 0.09687, 0.1026, 0.11]
      cases: "0 14 4 6 13 10 2 / 0 4 7 8 6 9 14 / 0 24 14 15 10 5 1 / 0 25 27 7 2 2 1 / 0 5 10 11 9 13 8 / 0 0 3 7 10 6 2 / 0 4 11 7 7 1 3 / 0 1 0 8 13 15 25 / 0 0 0 7 6 15 19"
    mean_compactness:
      bins: [0.0567, 0.074, 0.0953, 0.1185, 0.152]
      cases: "0 18 17 14 0 0 0 / 0 0 0 6 16 18 8 / 0 16 19 16 14 4 0 / 0 41 18 4 0 1 0 / 0 0 13 26 14 2 1 / 0 0 0 1 13 14 0 / 0 2 7 7 11 6 0 / 0 0 2 2 7 22 29 / 0 0 0 0 1 9 37"
    mean_concavity:
      usual: [0.0165, 0.256]
      bins: [0.022, 0.03877, 0.06154, 0.07, 0.102, 0.12, 0.165]
      cases: "0 28 13 8 0 0 0 0 0 / 0 0 3 10 8 16 4 5 2 / 0 15 13 24 6 9 2 0 0 / 0 33 30 1 0 0 0 0 0 / 0 1 13 28 5 7 2 0 0 / 0 0 0 0 0 1 8 17 2 / 0 0 3 3 1 14 4 4 4 / 0 0 1 2 0 9 9 17 24 / 0 0 0 0 0 0 1 3 43"
    mean_concave_points:
      usual: [0.0106, 0.13]
      bins: [0.0152, 0.024, 0.0339, 0.0594, 0.0878, 0.1]
      cases: "0 33 12 4 0 0 0 0 / 0 2 7 16 14 9 0 0 / 0 9 13 21 24 2 0 0 / 0 31 24 9 0 0 0 0 / 0 2 18 21 15 0 0 0 / 0 0 0 0 1 14 12 1 / 0 0 1 3 10 15 1 3 / 0 0 1 2 12 31 10 6 / 0 0 0 0 0 5 4 38"
    mean_symmetry:
      bins: [0.1564, 0.1685, 0.1806, 0.192, 0.2081]
      cases: "0 10 8 7 6 11 7 / 0 5 10 5 5 13 10 / 0 21 15 15 13 4 1 / 0 21 15 9 12 5 2 / 0 10 12 10 8 14 2 / 0 1 2 10 10 4 1 / 0 7 8 5 6 2 5 / 0 0 5 8 9 14 26 / 0 2 1 7 7 9 21"
    mean_fractal_dimension:
      bins: [0.0565, 0.05913, 0.06167, 0.0646, 0.06906]
      cases: "0 0 4 9 11 14 11 / 0 0 0 1 10 12 25 / 0 22 29 8 5 5 0 / 0 15 26 13 8 2 0 / 0 1 3 18 15 16 3 / 0 11 6 5 4 2 0 / 0 22 3 2 5 1 0 / 0 1 4 9 10 14 24 / 0 5 3 10 7 10 12"
    radius_error:
      bins: [0.2113, 0.2562, 0.3197, 0.42, 0.593]
      cases: "0 10 8 10 12 8 1 / 0 14 3 8 15 7 1 / 0 14 23 17 12 3 0 / 0 28 10 9 14 1 2 / 0 7 22 15 6 6 0 / 0 0 1 2 4 8 13 / 0 0 2 1 3 10 17 / 0 4 8 13 9 24 4 / 0 0 0 0 1 9 37"
    texture_error:
      usual: [0.328, 3.27]
      bins: [0.746, 0.945, 1.1, 1.35, 1.65, 2]
      cases: "0 1 3 4 10 9 10 12 / 0 7 3 9 8 12 7 2 / 0 26 14 9 8 7 3 2 / 0 11 14 7 11 14 3 4 / 0 11 10 12 10 3 7 3 / 0 6 7 6 5 4 0 0 / 0 3 5 6 6 9 3 1 / 0 9 12 16 14 4 5 2 / 0 3 8 8 5 12 5 6"
    perimeter_error:
      bins: [1.48, 1.828, 2.27, 2.878, 4.117]
      cases: "0 11 9 10 10 7 2 / 0 10 5 9 11 11 2 / 0 16 20 19 12 2 0 / 0 29 11 10 11 2 1 / 0 8 22 12 10 4 0 / 0 0 1 2 5 9 11 / 0 0 3 0 3 9 18 / 0 3 5 14 13 24 3 / 0 0 0 0 1 8 38"
    area_error:
      usual: [10.5, 117]
      bins: [16, 18.51, 19.9, 24.3, 34, 34.4, 67]
      cases: "0 16 8 7 8 8 0 2 0 / 0 15 4 1 15 8 0 4 1 / 0 9 6 7 23 19 0 5 0 / 0 28 9 3 9 12 0 3 0 / 0 7 19 5 11 9 2 3 0 / 0 0 1 0 0 1 0 12 14 / 0 0 0 0 2 1 0 13 17 / 0 2 0 6 8 17 0 29 0 / 0 0 0 0 0 0 0 4 43"
    smoothness_error:
      bins: [0.00459, 0.0055, 0.00637, 0.007509, 0.0094]
      cases: "0 2 1 5 8 10 23 / 0 1 2 2 9 9 25 / 0 33 14 11 9 2 0 / 0 13 15 10 11 14 1 / 0 4 11 10 14 12 5 / 0 6 9 7 3 3 0 / 0 7 4 7 3 5 7 / 0 8 12 15 10 9 8 / 0 3 8 9 9 12 6"
    compactness_error:
      bins: [0.0113, 0.01497, 0.02015, 0.0282, 0.03857]
      cases: "0 18 11 8 6 4 2 / 0 0 0 2 4 14 28 / 0 14 29 9 10 6 1 / 0 35 13 9 7 0 0 / 0 2 8 24 15 6 1 / 0 0 5 13 8 2 0 / 0 7 4 5 6 7 4 / 0 1 6 5 15 21 14 / 0 0 0 1 5 16 25"
    concavity_error:
      bins: [0.01168, 0.0184, 0.0259, 0.0342, 0.0476]
      cases: "0 22 8 9 4 5 1 / 0 1 2 3 9 10 23 / 0 18 20 16 9 4 2 / 0 33 22 7 2 0 0 / 0 2 13 19 12 8 2 / 0 0 1 6 17 4 0 / 0 1 5 7 6 6 8 / 0 0 5 8 15 19 15 / 0 0 0 1 2 20 24"
    concave_points_error:
      bins: [0.00654, 0.0091, 0.0111, 0.01303, 0.0165]
      cases: "0 19 10 9 6 5 0 / 0 0 3 6 4 14 21 / 0 14 18 17 13 7 0 / 0 35 17 6 3 1 2 / 0 6 16 14 15 4 1 / 0 0 1 10 8 9 0 / 0 2 4 2 3 13 9 / 0 1 7 10 14 17 13 / 0 0 0 3 9 6 29"
    symmetry_error:
      bins: [0.01392, 0.0161, 0.0187, 0.0212, 0.0269]
      cases: "0 0 3 8 8 10 20 / 0 4 5 4 3 19 13 / 0 24 15 12 13 5 0 / 0 10 8 11 14 12 9 / 0 5 10 16 13 7 5 / 0 15 5 4 3 1 0 / 0 7 6 1 7 4 8 / 0 9 15 15 8 7 8 / 0 3 9 6 6 11 12"
    fractal_dimension_error:
      bins: [0.001956, 0.00254, 0.00322, 0.00402, 0.0055]
      cases: "0 2 9 9 8 14 7 / 0 0 0 1 7 8 32 / 0 25 18 14 9 3 0 / 0 28 18 11 5 1 1 / 0 6 13 11 15 9 2 / 0 3 10 7 5 3 0 / 0 11 0 7 8 5 2 / 0 3 7 11 10 17 14 / 0 0 0 5 9 16 17"
    worst_radius:
      usual: [5.22, 43.7]
      bins: [12.32, 12.4, 13.5, 14.97, 16.8, 16.85, 21.5]
      cases: "0 45 3 1 0 0 0 0 0 / 0 26 1 10 5 6 0 0 0 / 0 0 0 0 15 46 0 8 0 / 0 6 3 31 24 0 0 0 0 / 0 0 0 24 31 1 0 0 0 / 0 0 0 1 0 0 0 2 25 / 0 0 0 1 0 0 1 22 9 / 0 0 0 1 2 20 1 38 0 / 0 0 0 0 0 0 0 6 41"
    worst_texture:
      usual: [7.8, 59.7]
      bins: [18, 19.66, 22.78, 23.35, 25.47, 28, 31.67, 35]
      cases: "0 8 5 5 8 5 7 9 1 1 / 0 11 7 10 4 5 5 3 3 0 / 0 12 10 14 2 10 12 6 2 1 / 0 9 3 21 2 4 8 5 7 5 / 0 5 3 15 2 10 10 7 0 4 / 0 0 0 2 2 5 3 8 1 7 / 0 0 2 1 0 8 12 3 5 2 / 0 1 0 6 0 5 11 21 8 10 / 0 1 0 2 0 4 8 14 16 2"
    worst_perimeter:
      usual: [34.7, 306]
      bins: [79.6, 87.6, 91.5, 97.9, 107, 113.1, 143]
      cases: "0 46 3 0 0 0 0 0 0 / 0 24 9 4 5 3 1 2 0 / 0 0 0 0 17 35 11 6 0 / 0 6 38 11 9 0 0 0 0 / 0 1 24 15 13 3 0 0 0 / 0 0 1 0 0 0 0 6 21 / 0 0 1 0 0 0 2 21 9 / 0 0 0 0 2 13 8 38 1 / 0 0 0 0 0 0 0 3 44"
    worst_area:
      usual: [263, 2690]
      bins: [460, 557, 686.5, 727, 868, 1000, 1410]
      cases: "0 46 3 0 0 0 0 0 0 / 0 26 11 6 0 5 0 0 0 / 0 0 0 13 19 29 6 2 0 / 0 5 34 25 0 0 0 0 0 / 0 0 25 30 1 0 0 0 0 / 0 0 1 0 0 0 0 3 24 / 0 0 1 0 0 0 4 18 10 / 0 0 1 2 1 21 17 20 0 / 0 0 0 0 0 0 0 6 41"
    worst_smoothness:
      usual: [0.0428, 0.262]
      bins: [0.107, 0.1096, 0.122, 0.132, 0.141, 0.142, 0.1545, 0.19]
      cases: "0 8 5 9 7 9 3 5 3 0 / 0 4 1 9 5 9 1 8 9 2 / 0 20 4 19 16 6 0 3 1 0 / 0 21 5 17 13 6 0 2 0 0 / 0 3 0 6 16 9 2 15 5 0 / 0 0 0 1 3 7 3 9 4 1 / 0 2 2 11 10 2 1 3 2 0 / 0 0 1 0 3 5 5 13 32 3 / 0 1 0 4 4 7 1 17 13 0"
    worst_compactness:
      bins: [0.1144, 0.169, 0.2169, 0.287, 0.402]
      cases: "0 25 21 2 1 0 0 / 0 0 3 7 18 13 7 / 0 12 19 18 11 9 0 / 0 34 20 10 0 0 0 / 0 4 7 22 17 6 0 / 0 0 0 1 12 13 2 / 0 2 6 10 12 2 1 / 0 0 0 5 2 17 38 / 0 0 0 1 3 16 27"
    worst_concavity:
      usual: [0.0552, 0.77]
      bins: [0.08, 0.147, 0.2, 0.226, 0.334, 0.476]
      cases: "0 31 15 3 0 0 0 0 / 0 0 9 9 4 15 4 7 / 0 12 17 18 2 15 5 0 / 0 32 22 8 1 1 0 0 / 0 1 12 21 3 13 6 0 / 0 0 0 0 0 4 21 3 / 0 1 1 2 4 19 5 1 / 0 0 0 0 1 8 21 32 / 0 0 0 0 0 1 14 32"
    worst_concave_points:
      usual: [0.027, 0.307]
      bins: [0.053, 0.077, 0.098, 0.1016, 0.1426, 0.15, 0.189]
      cases: "0 37 11 1 0 0 0 0 0 / 0 3 7 13 3 18 1 3 0 / 0 6 14 19 2 24 3 1 0 / 0 31 23 9 1 0 0 0 0 / 0 0 19 20 5 12 0 0 0 / 0 0 0 0 0 2 0 12 14 / 0 0 2 3 1 9 5 13 0 / 0 0 0 0 0 10 4 23 25 / 0 0 0 0 0 0 0 11 36"
    worst_symmetry:
      usual: [0.1, 0.802]
      bins: [0.238, 0.2616, 0.2828, 0.3067, 0.324, 0.3379]
      cases: "0 11 11 5 14 5 2 1 / 0 11 11 9 7 4 2 4 / 0 22 16 14 10 3 1 3 / 0 17 12 12 10 7 4 2 / 0 4 13 16 8 9 2 4 / 0 0 2 6 7 6 1 6 / 0 7 6 8 4 3 2 3 / 0 0 2 4 9 11 1 35 / 0 5 3 2 7 5 8 17"
    worst_fractal_dimension:
      bins: [0.06828, 0.075, 0.0802, 0.08798, 0.1009]
      cases: "0 8 11 12 10 8 0 / 0 1 4 3 8 13 19 / 0 22 18 14 9 6 0 / 0 28 21 9 5 1 0 / 0 3 9 11 20 12 1 / 0 0 1 8 10 9 0 / 0 14 7 7 2 3 0 / 0 1 2 5 5 9 40 / 0 0 3 7 7 15 15"
