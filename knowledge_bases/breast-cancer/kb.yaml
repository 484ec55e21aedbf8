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
  malignant: {cases: 170, unmatched: 0, base: -0.42}
rules:
  - id: R1
    if:
      perimeter_error: {at_most: 4.05}
      worst_radius: {at_most: 14.6}
      worst_concave_points: {at_most: 0.1204}
    then: {diagnosis: benign}
    weight: 1.27
    support: 192
    confidence: 1
    coverage: 0.671329
    fingerprint: "2bc062be"
  - id: R2
    if: {mean_concave_points: {at_most: 0.03087}, worst_concave_points: {at_most: 0.085}}
    then: {diagnosis: benign}
    weight: 1.26
    support: 176
    confidence: 0.99435
    coverage: 0.615385
    fingerprint: "6bb81a54"
  - id: R3
    if:
      area_error: {at_most: 43.3}
      worst_area: {at_most: 749.5}
      worst_smoothness: {at_most: 0.164}
      worst_symmetry: {at_most: 0.4}
    then: {diagnosis: benign}
    weight: 0.98
    support: 235
    confidence: 0.987395
    coverage: 0.821678
    fingerprint: "5f9dc2bf"
  - id: R4
    if:
      mean_radius: {at_most: 17.2}
      mean_smoothness: {at_most: 0.1159}
      smoothness_error: {above: 0.0034}
      worst_texture: {at_most: 35.5}
      worst_concavity: {at_most: 0.38}
      worst_fractal_dimension: {at_most: 0.0996}
    then: {diagnosis: benign}
    weight: 0.92
    support: 235
    confidence: 0.936255
    coverage: 0.821678
    fingerprint: "222e2edc"
  - id: R5
    if:
      mean_area: {at_most: 970}
      mean_concave_points: {at_most: 0.07}
      radius_error: {at_most: 0.404}
      worst_texture: {at_most: 26.46}
    then: {diagnosis: benign}
    weight: 0.88
    support: 184
    confidence: 0.983957
    coverage: 0.643357
    fingerprint: "0e92c722"
  - id: R6
    if: {worst_area: {at_most: 1080}, worst_smoothness: {at_most: 0.1357}}
    then: {diagnosis: benign}
    weight: 0.88
    support: 206
    confidence: 0.95814
    coverage: 0.72028
    fingerprint: d9e3abec
  - id: R7
    if: {area_error: {at_most: 18.51}, worst_smoothness: {at_most: 0.188}}
    then: {diagnosis: benign}
    weight: 0.87
    support: 120
    confidence: 0.991736
    coverage: 0.41958
    fingerprint: ed547a5b
  - id: R8
    if:
      mean_concave_points: {at_most: 0.0815}
      worst_radius: {at_most: 16.8}
      worst_concavity: {at_most: 0.413}
      worst_concave_points: {at_most: 0.154}
    then: {diagnosis: benign}
    weight: 0.86
    support: 268
    confidence: 0.974545
    coverage: 0.937063
    fingerprint: "36766cf2"
  - id: R9
    if:
      mean_perimeter: {at_most: 98.76}
      worst_texture: {at_most: 31.8}
      worst_symmetry: {above: 0.212, at_most: 0.357}
    then: {diagnosis: benign}
    weight: 0.76
    support: 236
    confidence: 0.955466
    coverage: 0.825175
    fingerprint: "93429811"
  - id: R10
    if:
      mean_texture: {at_most: 22.14}
      mean_concave_points: {at_most: 0.0561}
      radius_error: {above: 0.2956, at_most: 0.5704}
    then: {diagnosis: benign}
    weight: 0.69
    support: 85
    confidence: 0.955056
    coverage: 0.297203
    fingerprint: "29fe5e31"
  - id: R11
    if: {mean_fractal_dimension: {above: 0.056}, worst_concave_points: {at_most: 0.185}}
    then: {diagnosis: benign}
    weight: 0.68
    support: 253
    confidence: 0.795597
    coverage: 0.884615
    fingerprint: b0ff2125
  - id: R12
    if: {mean_concavity: {at_most: 0.0995}, compactness_error: {above: 0.0144}}
    then: {diagnosis: benign}
    weight: 0.39
    support: 146
    confidence: 0.895706
    coverage: 0.51049
    fingerprint: "58f1c5f7"
  - id: R13
    if:
      mean_concavity: {above: 0.054}
      mean_concave_points: {above: 0.0351}
      worst_radius: {above: 14.34}
      worst_texture: {above: 19.27}
      worst_perimeter: {above: 97.5}
      worst_concavity: {above: 0.189}
      worst_concave_points: {above: 0.085}
    then: {diagnosis: malignant}
    weight: 1.38
    support: 156
    confidence: 0.945455
    coverage: 0.917647
    fingerprint: ac72d730
  - id: R14
    if:
      mean_texture: {above: 16.56}
      mean_concave_points: {above: 0.0216}
      radius_error: {above: 0.2956}
      worst_area: {above: 553}
      worst_smoothness: {above: 0.1117}
    then: {diagnosis: malignant}
    weight: 1.34
    support: 134
    confidence: 0.911565
    coverage: 0.788235
    fingerprint: "75687b9f"
  - id: R15
    if:
      perimeter_error: {above: 1.235}
      worst_perimeter: {above: 86.99}
      worst_concave_points: {above: 0.06546}
      worst_symmetry: {above: 0.285}
    then: {diagnosis: malignant}
    weight: 1.16
    support: 121
    confidence: 0.79085
    coverage: 0.711765
    fingerprint: "38e0d54f"
  - id: R16
    if: {mean_area: {above: 720}, worst_radius: {above: 18.77}}
    then: {diagnosis: malignant}
    weight: 1.12
    support: 113
    confidence: 1
    coverage: 0.664706
    fingerprint: f86765c3
  - id: R17
    if: {mean_concavity: {above: 0.133}, worst_area: {above: 827}}
    then: {diagnosis: malignant}
    weight: 0.98
    support: 94
    confidence: 1
    coverage: 0.552941
    fingerprint: e96471b2
  - id: R18
    if:
      compactness_error: {at_most: 0.0405}
      worst_area: {above: 601}
      worst_smoothness: {above: 0.1213}
      worst_symmetry: {above: 0.253}
    then: {diagnosis: malignant}
    weight: 0.84
    support: 107
    confidence: 0.748252
    coverage: 0.629412
    fingerprint: "621dee1a"
  - id: R19
    if:
      mean_texture: {above: 18.5}
      mean_perimeter: {above: 82.84}
      worst_radius: {above: 15}
      worst_texture: {above: 23.18}
    then: {diagnosis: malignant}
    weight: 0.83
    support: 133
    confidence: 0.869281
    coverage: 0.782353
    fingerprint: de29261a
  - id: R20
    if: {mean_smoothness: {above: 0.08871}, worst_concavity: {above: 0.255}}
    then: {diagnosis: malignant}
    weight: 0.72
    support: 145
    confidence: 0.833333
    coverage: 0.852941
    fingerprint: "47ab863b"
  - id: R21
    if: {worst_area: {above: 875}}
    then: {diagnosis: malignant}
    weight: 0.56
    support: 142
    confidence: 0.95302
    coverage: 0.835294
    fingerprint: "1f605bb8"
  - id: R22
    if: {area_error: {above: 21.7}, compactness_error: {at_most: 0.02586}}
    then: {diagnosis: malignant}
    weight: 0.45
    support: 64
    confidence: 0.457143
    coverage: 0.376471
    fingerprint: a7a230e9
  - id: R23
    if: {mean_texture: {above: 20.57}}
    then: {diagnosis: malignant}
    weight: 0.44
    support: 101
    confidence: 0.63522
    coverage: 0.594118
    fingerprint: "0e6df568"
  - id: R24
    if: {perimeter_error: {above: 2.496}}
    then: {diagnosis: malignant}
    weight: 0.42
    support: 134
    confidence: 0.687179
    coverage: 0.788235
    fingerprint: da933cde
mined:
  algorithm: compact
  options: {}
  seed: 0
  rows: 456
  digest: "9daae53dcb02011d"
  sketch:
    columns: "0PFtp3kWUK6BNTA6kkDPESsEsF2OlBHKULgIX4BPJ8rKoMvqouOD9izPFUcCS-GD1TWsP1Xtr6qY_Ck__LkkVdKbMzkVYTLrS05frxo_Wu-GgP"
    rate: 1
    repeats: 0.002
    bits: "AACBUM2JiCQWCYEaQ8QASAQkkEBDQQQY4CRDiECBAELaw4AwFSqBN11gwAEiUNJAwpyBSQqEIJA+BDA0A5A8JIiAAxyCW2AAJgAIC2BASpkABK8AQAQRMRSCKpAsA42GkABGCyIQZjCACQDC6QFwD4GzIto+AwPj7iQAQiEgUQmEE0cgYKgMo8KKTmwJoYU="
  seal:
    content: "1222987fb6b8a8acaf7718ea"
    values: G6nhdY4v0tK2_d8m6_QfeSgS3fDVAUbr7pfmY5rJUJwLMuDK1PKwUQyU1HOMw2tsCBu1bCPpsVklpKUV1DgjkCvPsk_-eMcccfwd_O6KUJAmj3rDYnwbsi7RngwFWxEZxNnOSm_L2gqhSaSq2o_097WE29xmCGdymYx7kOB7gkwAW6-JSs9XeZ70PEgK-iDeEfb2oQKhF8HRDtX4rNwewbc25GTVoSusyH80xeNLrWyO9Mld1fXRgUtuhDHdwI8W7p0lyB-ZJ6KRyrPGRupsVUsjX7TrHG01qUK2yi5-TG2PCrf3OOoV6taf6jQtiX4_3NoghWrZhImNv_O3owAP39jEBpYKkr0UVQkmlpFqS45WTsJS2vkoynVqsQVkSTXRKfayLmJdl6dY8tiP1KPH7_BR_JFAue4MA7Y3do1KABemAT2g6wNKlPLYuX_RePrCbw0NqpRYaN0xCw7g3DgJtDAsX_sflB527dvi6uHcdMgGfz6H-lAqa5KV6Q5R2bYZHl2gcW5q3sbudaQZvuFkyUrRAIgIUynsUDNANI4VkgD9kUCi2jjP5daKR6KHJy5KOdxO7Q--y
    rules: "2bc062beTMGe02sMQ_Pa-EH 6bb81a54UlKe03X1k-EH 5f9dc2bfv7YX018gFC009QvrfD 222e2edcwKbt01FnHLsqPuualEzej8Px 0e92c722fQhK03bE6X1k5_malE d9e3abecfQhK02C009Qv ed547a5bpo3Y058gF9Qv 36766cf2b7l400X1k_Pazej-EH 934298119JGJ01kvDalExFr 29fe5e31_zNh07bk8X1kUEX b0ff2125eaFv01h6h-EH 58f1c5f7t_Yf04m5lZXP ac72d730_5JP00cpPpYKrHFVCgjlqlCEW2D 75687b9fGVr701xJ2pYK-aXLYX4tq 38e0d54fQ5JU02H2DjlqW2DD4Y f86765c3IZh802TkirHF e96471b2v7YX03cpPLYX 621dee1aanAE03PlyLYX4tqD4Y de29261aHkGM01xJ2cd6rHFVCg 47ab863bGS8b01u9VlCE 1f605bb829Yo01LYX a7a230e9KJfO06T1gPly 0e6df568fgpk03xJ2 da933cderZFU01H2D"
    last: 24
