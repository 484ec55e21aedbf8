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
  benign: {cases: 286, unmatched: 1}
  malignant: {cases: 170, unmatched: 1, base: -1.39}
rules:
  - id: R1
    if:
      mean_texture: {at_most: 20.5}
      mean_concave_points: {at_most: 0.074}
      worst_texture: {at_most: 31}
      worst_perimeter: {at_most: 122}
      worst_concavity: {at_most: 0.4}
    then: {diagnosis: benign}
    weight: 1.9
    support: 217
    confidence: 0.9819
    coverage: 0.758741
    fingerprint: "66b75ff7"
  - id: R2
    if:
      worst_area: {at_most: 700}
      worst_smoothness: {at_most: 0.175}
      worst_symmetry: {above: 0.2, at_most: 0.5}
    then: {diagnosis: benign}
    weight: 1.53
    support: 218
    confidence: 1
    coverage: 0.762238
    fingerprint: c4415702
  - id: R3
    if: {area_error: {at_most: 43}, worst_symmetry: {at_most: 0.29}}
    then: {diagnosis: benign}
    weight: 1.34
    support: 197
    confidence: 0.951691
    coverage: 0.688811
    fingerprint: f1484cfd
  - id: R4
    if:
      mean_concave_points: {above: 0.043}
      worst_texture: {above: 20.7}
      worst_perimeter: {above: 87}
      worst_concave_points: {above: 0.093}
    then: {diagnosis: malignant}
    weight: 2.11
    support: 156
    confidence: 0.923077
    coverage: 0.917647
    fingerprint: "7daf6496"
  - id: R5
    if: {worst_radius: {above: 16.3}, worst_concavity: {above: 0.14}}
    then: {diagnosis: malignant}
    weight: 1.85
    support: 152
    confidence: 0.888889
    coverage: 0.894118
    fingerprint: "05005d34"
  - id: R6
    if: {mean_concavity: {above: 0.12}, concavity_error: {at_most: 0.08}, worst_concave_points: {above: 0.11}}
    then: {diagnosis: malignant}
    weight: 1.67
    support: 102
    confidence: 1
    coverage: 0.6
    fingerprint: "7eb96373"
  - id: R7
    if: {worst_perimeter: {above: 101.6}, worst_smoothness: {above: 0.14}}
    then: {diagnosis: malignant}
    weight: 1.55
    support: 110
    confidence: 0.990991
    coverage: 0.647059
    fingerprint: cda1ffbe
  - id: R8
    if: {mean_texture: {above: 16.2}, worst_area: {above: 900}}
    then: {diagnosis: malignant}
    weight: 1.35
    support: 132
    confidence: 0.985075
    coverage: 0.776471
    fingerprint: d9568d57
mined:
  algorithm: compact
  options: {}
  seed: 0
  rows: 456
  digest: "9daae53dcb02011d"
  sketch:
    columns: "0PFtp6kkDPESsEsF2OlBJ8rKoMvqouOD9izTWsP1VIo9oY_Ck__LkkVdKbMzrxo_W"
    rate: 1
    repeats: 0.002
    bits: "IAkyyDgAKv/HQKCMAQAibxYIDEgpYM1v4AEA8MAICrhgBAQQkitKKBMGQEGHFOUeYQlAoQC/Cm9WKhoIoAFGUICgGpSDKosBrAKCAiWMAEA4QGOBC1BAFAQk2IQUQRTAhIFCCARgCsEKAQUAAAELI4IEtSlowKADAEgFTqkAAwKCKCZUmSMAACBjDSELSFQ="
  seal:
    content: "9bdce4b881efd0a4211f11c1"
    values: G6nhdY4v0tK2_d8m6_QfeSgS3fDVAUbr7pfmY5rJUJwLMuDK1PKwUQyU1HOMw2tsCBu1bCPpsVklpKUV1DgjkCvPsk_-eMcccfwd_O6KUJAmj3rDYnwbsi7RngwFWxEZxNnOSm_L2gqhSaSq2o_097WE29xmCGdymYx7kOB7gkwAW6-JSs9XeZ70PEgK-iDeEfb2oQKhF8HRDtX4rNwewbc25GTVoSusyH80xeNLrWyO9Mld1fXRgUtuhDHdwI8W7p0lyB-ZJ6KRyrPGRupsVUsjX7TrHG01qUK2yi5-TG2PCrf3OOoV6taf6jQtiX4_3NoghWrZhImNv_O3owAP39jEBpYKkr0UVQkmlpFqS45WTsJS2vkoynVqsQVkSTXRKfayLmJdl6dY8tiP1KPH7_BR_JFAue4MA7Y3do1KABemAT2g6wNKlPLYuX_RePrCbw0NqpRYaN0xCw7g3DgJtDAsX_sflB527dvi6uHcdMgGfz6H-lAqa5KV6Q5R2bYZHl2gcW5q3sbudaQZvuFkyUrRAIgIUynsUDNANI4VkgD9kUCi2jjP5daKR6KHJy5KOdxO7oBAT
    rules: "66b75ff7jZa602bk8X1kalEQAxzej c4415702x53P02C009QvxFr f1484cfdGVr7028gFrfD 7daf6496megQ00pYKVCgjlqW2D 05005d34QLQm01rHFlCE 7eb963733kaq03cpPa0yW2D cda1ffbeATK303jlq4tq d9568d570rGv01xJ2LYX"
    last: 8
profile:
  trust: 0.15
  attributes:
    mean_radius:
      bins: [11.18, 12.28, 13.4, 14.8, 17.94]
      cases: "0 31 2 21 0 0 0 / 0 29 7 5 5 1 0 / 0 0 0 4 47 17 0 / 0 15 34 11 0 0 0 / 0 0 30 26 1 0 0 / 0 2 3 8 8 6 0 / 0 0 1 0 0 9 39 / 0 0 0 1 13 24 1 / 0 0 0 0 1 19 35"
    mean_texture:
      usual: [6.34, 47.2]
      bins: [15.37, 16.2, 17.23, 18.83, 20.5, 20.75, 23.3]
      cases: "0 7 3 4 11 8 1 11 9 / 0 16 7 5 5 8 1 2 3 / 0 18 10 12 10 8 2 5 3 / 0 20 3 8 13 6 1 3 6 / 0 12 8 3 14 6 1 8 5 / 0 0 2 3 4 1 2 7 8 / 0 2 0 2 14 7 3 13 8 / 0 0 2 3 1 10 1 13 9 / 0 2 0 1 4 9 1 14 24"
    mean_perimeter:
      bins: [71.6, 78.57, 86.5, 96.3, 117.4]
      cases: "0 31 2 21 0 0 0 / 0 29 7 4 6 1 0 / 0 0 0 6 48 14 0 / 0 17 34 9 0 0 0 / 0 0 28 28 1 0 0 / 0 0 4 6 9 8 0 / 0 0 1 0 0 10 38 / 0 0 0 2 12 25 0 / 0 0 0 0 0 18 37"
    mean_area:
      bins: [384.7, 463, 552, 676, 990]
      cases: "0 31 1 21 1 0 0 / 0 29 7 5 6 0 0 / 0 0 0 4 47 17 0 / 0 15 34 11 0 0 0 / 0 0 30 27 0 0 0 / 0 2 3 7 9 6 0 / 0 0 1 0 0 10 38 / 0 0 0 1 12 25 1 / 0 0 0 0 1 18 36"
    mean_smoothness:
      bins: [0.08275, 0.08874, 0.09687, 0.1026, 0.11]
      cases: "0 18 12 5 7 9 3 / 0 3 7 8 8 7 14 / 0 24 14 15 10 4 1 / 0 20 20 7 7 5 1 / 0 7 9 12 8 14 7 / 0 0 0 1 2 8 16 / 0 1 7 16 13 8 4 / 0 4 7 7 12 4 5 / 0 0 0 5 9 17 24"
    mean_compactness:
      bins: [0.0567, 0.074, 0.0953, 0.1185, 0.152]
      cases: "0 25 18 11 0 0 0 / 0 0 1 11 11 16 8 / 0 16 19 16 13 4 0 / 0 34 21 4 0 1 0 / 0 0 8 24 20 4 1 / 0 0 0 0 0 8 19 / 0 0 2 8 20 19 0 / 0 2 7 2 12 15 1 / 0 0 0 0 0 9 46"
    mean_concavity:
      usual: [0.0165, 0.256]
      bins: [0.022, 0.03877, 0.06154, 0.102, 0.12, 0.165]
      cases: "0 29 20 4 1 0 0 0 / 0 0 4 15 17 4 5 2 / 0 15 13 23 15 2 0 0 / 0 33 27 0 0 0 0 0 / 0 0 8 29 18 2 0 0 / 0 0 0 0 2 4 9 12 / 0 0 1 0 12 11 18 7 / 0 0 3 5 11 6 11 3 / 0 0 0 0 0 1 3 51"
    mean_concave_points:
      usual: [0.0106, 0.13]
      bins: [0.0152, 0.024, 0.0339, 0.043, 0.0594, 0.074, 0.0878]
      cases: "0 33 14 7 0 0 0 0 0 / 0 3 10 13 5 7 8 1 0 / 0 9 13 21 8 15 2 0 0 / 0 31 20 9 0 0 0 0 0 / 0 1 17 21 11 7 0 0 0 / 0 0 0 0 0 4 9 5 9 / 0 0 0 0 1 3 13 14 18 / 0 0 2 5 1 14 9 6 2 / 0 0 0 0 0 0 1 8 46"
    mean_symmetry:
      bins: [0.1564, 0.1685, 0.1806, 0.192, 0.2081]
      cases: "0 13 11 9 8 6 7 / 0 3 10 6 4 13 11 / 0 21 15 14 13 4 1 / 0 20 14 6 10 8 2 / 0 10 10 11 9 16 1 / 0 0 0 0 2 4 21 / 0 4 9 16 10 4 6 / 0 5 6 7 11 7 3 / 0 1 1 7 9 14 23"
    mean_fractal_dimension:
      bins: [0.0565, 0.05913, 0.06167, 0.0646, 0.06906]
      cases: "0 9 12 3 12 9 9 / 0 0 0 2 9 10 26 / 0 22 29 8 5 4 0 / 0 6 19 22 8 5 0 / 0 1 2 14 15 21 4 / 0 0 0 0 1 7 19 / 0 27 7 5 8 2 0 / 0 11 6 10 6 6 0 / 0 1 3 11 11 12 17"
    radius_error:
      bins: [0.2113, 0.2562, 0.3197, 0.42, 0.593]
      cases: "0 13 12 8 12 6 3 / 0 11 2 6 18 9 1 / 0 13 23 17 12 3 0 / 0 25 10 11 11 3 0 / 0 11 19 17 6 4 0 / 0 0 5 7 6 9 0 / 0 0 0 2 4 10 33 / 0 4 6 6 4 18 1 / 0 0 0 1 3 14 37"
    texture_error:
      bins: [0.746, 0.945, 1.1, 1.35, 1.65]
      cases: "0 6 4 0 15 14 15 / 0 6 4 9 9 7 12 / 0 25 14 9 8 7 5 / 0 7 14 11 6 9 13 / 0 12 8 12 9 8 8 / 0 1 5 8 5 4 4 / 0 9 9 8 10 11 2 / 0 8 10 7 7 3 4 / 0 3 8 13 8 11 12"
    perimeter_error:
      bins: [1.48, 1.828, 2.27, 2.878, 4.117]
      cases: "0 13 14 7 13 5 2 / 0 9 4 7 12 12 3 / 0 15 20 19 12 2 0 / 0 28 9 13 7 3 0 / 0 9 20 14 10 4 0 / 0 0 2 8 5 12 0 / 0 0 1 1 5 10 32 / 0 3 6 7 8 14 1 / 0 0 0 0 4 14 37"
    area_error:
      usual: [10.5, 117]
      bins: [16, 19.9, 24.3, 34.4, 43, 67]
      cases: "0 17 15 9 8 2 3 0 / 0 12 7 12 11 3 1 1 / 0 8 13 23 19 3 2 0 / 0 27 14 8 10 1 0 0 / 0 11 20 14 10 2 0 0 / 0 1 1 6 9 7 3 0 / 0 0 0 0 1 3 12 33 / 0 1 6 4 7 4 16 1 / 0 0 0 0 2 1 12 40"
    smoothness_error:
      bins: [0.00459, 0.0055, 0.00637, 0.007509, 0.0094]
      cases: "0 6 6 7 8 10 17 / 0 2 1 3 6 8 27 / 0 32 14 11 9 2 0 / 0 8 10 9 15 14 4 / 0 5 12 8 13 13 6 / 0 2 4 4 7 8 2 / 0 9 8 15 5 6 6 / 0 10 10 11 2 1 5 / 0 3 11 8 11 14 8"
    compactness_error:
      bins: [0.0113, 0.01497, 0.02015, 0.0282, 0.03857]
      cases: "0 18 17 11 7 1 0 / 0 0 0 2 5 16 24 / 0 14 28 9 10 6 1 / 0 36 10 8 6 0 0 / 0 1 6 22 14 7 7 / 0 0 0 1 6 13 7 / 0 4 6 14 13 10 2 / 0 4 9 7 9 7 3 / 0 0 0 2 6 16 31"
    concavity_error:
      usual: [0.00694, 0.0931]
      bins: [0.01168, 0.0184, 0.0259, 0.0342, 0.0476, 0.08]
      cases: "0 24 13 10 3 3 1 0 / 0 1 2 4 11 10 9 10 / 0 18 19 16 9 4 2 0 / 0 33 17 8 2 0 0 0 / 0 0 14 16 11 10 6 0 / 0 0 0 1 9 12 4 1 / 0 0 3 9 20 11 6 0 / 0 1 8 11 8 6 4 1 / 0 0 0 1 3 20 22 9"
    concave_points_error:
      bins: [0.00654, 0.0091, 0.0111, 0.01303, 0.0165]
      cases: "0 25 13 9 6 0 1 / 0 0 3 7 5 14 18 / 0 14 17 17 13 7 0 / 0 29 17 6 3 4 1 / 0 6 14 13 14 6 4 / 0 0 1 4 7 11 4 / 0 0 2 9 10 20 8 / 0 3 9 7 9 6 5 / 0 0 0 5 8 8 34"
    symmetry_error:
      bins: [0.01392, 0.0161, 0.0187, 0.0212, 0.0269]
      cases: "0 4 4 14 10 10 12 / 0 4 5 4 3 15 16 / 0 24 15 11 13 5 0 / 0 7 7 8 12 13 13 / 0 4 10 14 13 10 6 / 0 2 5 8 3 5 4 / 0 18 7 5 9 5 5 / 0 11 13 2 4 4 5 / 0 3 10 11 8 9 14"
    fractal_dimension_error:
      bins: [0.001956, 0.00254, 0.00322, 0.00402, 0.0055]
      cases: "0 9 12 8 8 11 6 / 0 0 0 2 7 10 28 / 0 25 18 13 9 3 0 / 0 23 15 13 7 2 0 / 0 4 13 10 13 9 8 / 0 0 0 1 8 9 9 / 0 10 9 8 11 10 1 / 0 7 8 15 3 4 2 / 0 0 0 6 10 18 21"
    worst_radius:
      usual: [5.22, 43.7]
      bins: [12.32, 13.5, 14.97, 16.3, 16.85, 21.5]
      cases: "0 31 0 23 0 0 0 0 / 0 31 6 4 5 1 0 0 / 0 0 0 14 34 12 8 0 / 0 15 41 4 0 0 0 0 / 0 0 26 30 1 0 0 0 / 0 0 2 2 8 4 11 0 / 0 0 1 0 0 0 13 35 / 0 0 0 0 5 5 28 1 / 0 0 0 0 0 0 16 39"
    worst_texture:
      usual: [7.8, 59.7]
      bins: [19.66, 20.7, 22.78, 25.47, 28, 31, 31.67]
      cases: "0 6 1 8 16 6 7 2 8 / 0 21 2 8 7 4 2 0 3 / 0 21 5 9 12 12 5 1 3 / 0 16 7 11 5 10 2 2 7 / 0 9 6 8 12 10 8 1 3 / 0 0 0 1 1 7 5 1 12 / 0 2 0 3 14 13 8 2 7 / 0 0 1 3 4 7 12 1 11 / 0 2 0 3 5 7 13 4 21"
    worst_perimeter:
      usual: [34.7, 306]
      bins: [79.6, 87, 87.6, 97.9, 101.6, 113.1, 122, 143]
      cases: "0 31 0 2 21 0 0 0 0 0 / 0 28 7 0 6 0 4 2 0 0 / 0 0 0 0 16 19 27 6 0 0 / 0 17 41 0 2 0 0 0 0 0 / 0 1 20 4 29 3 0 0 0 0 / 0 0 0 1 2 1 11 3 9 0 / 0 0 1 0 0 0 0 2 14 32 / 0 0 0 0 0 0 11 10 18 0 / 0 0 0 0 0 0 0 4 8 43"
    worst_area:
      usual: [263, 2690]
      bins: [460, 557, 686.5, 700, 868, 900, 1410]
      cases: "0 31 0 23 0 0 0 0 0 / 0 31 6 5 0 5 0 0 0 / 0 0 0 12 8 40 1 7 0 / 0 15 40 5 0 0 0 0 0 / 0 0 27 29 1 0 0 0 0 / 0 0 2 2 0 12 4 7 0 / 0 0 1 0 0 0 0 12 36 / 0 0 0 0 0 10 2 27 0 / 0 0 0 0 0 0 0 16 39"
    worst_smoothness:
      usual: [0.0428, 0.262]
      bins: [0.1096, 0.122, 0.132, 0.14, 0.142, 0.1545, 0.175]
      cases: "0 14 13 12 3 5 4 3 0 / 0 6 8 5 8 2 7 6 5 / 0 24 19 16 5 0 3 1 0 / 0 21 13 13 9 1 3 0 0 / 0 6 7 11 9 3 16 5 0 / 0 0 0 0 1 2 4 6 14 / 0 1 9 11 4 7 12 5 0 / 0 4 5 5 5 2 9 9 0 / 0 1 2 4 5 5 17 17 4"
    worst_compactness:
      bins: [0.1144, 0.169, 0.2169, 0.287, 0.402]
      cases: "0 25 26 2 1 0 0 / 0 0 8 8 14 10 7 / 0 12 19 18 10 9 0 / 0 37 12 11 0 0 0 / 0 1 5 20 22 9 0 / 0 0 0 0 1 3 23 / 0 1 3 8 23 12 2 / 0 1 3 9 3 15 8 / 0 0 0 0 2 18 35"
    worst_concavity:
      usual: [0.0552, 0.77]
      bins: [0.08, 0.14, 0.147, 0.226, 0.334, 0.4, 0.476]
      cases: "0 29 19 0 4 2 0 0 0 / 0 1 11 2 14 8 3 1 7 / 0 12 15 2 19 15 5 0 0 / 0 34 15 2 9 0 0 0 0 / 0 0 6 3 23 19 5 1 0 / 0 0 0 0 0 1 2 7 17 / 0 1 0 0 1 19 16 9 3 / 0 0 0 1 6 11 12 2 7 / 0 0 0 0 0 1 6 7 41"
    worst_concave_points:
      usual: [0.027, 0.307]
      bins: [0.053, 0.077, 0.093, 0.1016, 0.11, 0.1426, 0.189]
      cases: "0 31 19 3 1 0 0 0 0 / 0 7 7 9 7 5 8 4 0 / 0 6 14 18 3 8 15 4 0 / 0 33 19 7 0 1 0 0 0 / 0 0 15 15 10 5 12 0 0 / 0 0 0 0 0 0 1 12 14 / 0 0 1 1 0 0 4 29 14 / 0 0 1 2 1 3 13 15 4 / 0 0 0 0 0 0 0 12 43"
    worst_symmetry:
      usual: [0.1, 0.802]
      bins: [0.2, 0.238, 0.2616, 0.2828, 0.29, 0.3067, 0.3379, 0.5]
      cases: "0 1 13 11 8 7 5 8 1 0 / 0 2 8 11 9 2 5 7 3 0 / 0 2 20 16 14 3 7 3 3 0 / 0 7 8 12 10 4 8 9 2 0 / 0 0 4 13 15 2 6 12 5 0 / 0 0 0 0 0 1 1 3 19 3 / 0 2 4 7 12 3 5 9 7 0 / 0 1 1 4 6 2 4 9 12 0 / 0 0 4 2 2 3 8 16 18 2"
    worst_fractal_dimension:
      bins: [0.06828, 0.075, 0.0802, 0.08798, 0.1009]
      cases: "0 15 11 10 9 9 0 / 0 1 6 4 9 8 19 / 0 22 18 14 9 5 0 / 0 22 22 11 4 1 0 / 0 2 6 10 21 17 1 / 0 0 0 0 0 1 26 / 0 9 9 12 10 9 0 / 0 6 3 9 7 6 8 / 0 0 1 6 7 20 21"
