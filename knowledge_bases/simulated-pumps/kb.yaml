format: 2
decision: failure
resolve: score
default: ok
history:
  group: pump
  time: date
  horizon: "7d"
attributes:
  vibration: {type: number, range: [1.07, 7.28]}
  bearing_temp: {type: number, range: [42.8, 78.2]}
  flow: {type: number, range: [91.5, 154.4]}
  pressure: {type: number, range: [5.08, 7.74]}
  current: {type: number, range: [32.7, 53.8]}
  room_temp: {type: number, range: [8.7, 32.7]}
  flow_trend_10_50: {type: number, formula: "mean(flow, 10) - mean(flow, 50)", range: [-6.526, 1.67]}
  current_trend_10_50:
    type: number
    formula: "mean(current, 10) - mean(current, 50)"
    range: [-0.64064516, 2.056]
  vibration_drift_10:
    type: number
    formula: "mean(vibration, 10) - baseline(vibration, 10)"
    range: [-0.294, 1.726]
  impeller_index:
    type: number
    formula: "4 * current_trend_10_50 - 2 * flow_trend_10_50"
    range: [-4.356, 20.78]
  failure: {type: category, values: [bearing, impeller, ok]}
classes:
  bearing: {cases: 240, unmatched: 32, base: -5.3}
  impeller: {cases: 280, unmatched: 58, base: -4.79}
  ok: {cases: 6481, unmatched: 6455}
calibration:
  slope: 1.13
rules:
  - id: R1
    if: {vibration_drift_10: {above: 0.65}}
    then: {failure: bearing}
    weight: 7.85
    support: 208
    confidence: 0.954128
    coverage: 0.866667
    fingerprint: e019bd12
  - id: R2
    if: {impeller_index: {above: 7}}
    then: {failure: impeller}
    weight: 7.13
    support: 222
    confidence: 0.932773
    coverage: 0.792857
    fingerprint: "01069eac"
mined:
  algorithm: compact
  group: pump
  time: date
  history: true
  horizon: "7d"
  options: {}
  seed: 0
  rows: 7001
  digest: "1422fb8a9a58a666"
  set_aside: {pump: ignored, date: ignored}
  sketch:
    columns: "6vjYVHwAtwvEF8k"
    rate: 0.233967
    repeats: 0.003
    bits: "CEB4A+gAFBWstDogEIQJEAQJKBF5ACMS1EBAAJSc2EAliiAXAgnSIpagWRKFmggFCheBkOYnU4YJIEIAIIwhNlgNCICgAwwAzDECwCRVMB7RBCLBhMAQAQALBmABCdjUicoWVQwhRUAGkIPQYEAiYgCDMK8W6MAJKMF00LAABCIecAQEcsUjxFXSwLSBCAWCDkqJthgBKgYokgkFJcs0RCAYiegQqCkICMD4QYhShauFCQmQAIIKEALFIDDEgNBgJAVEgGEADjASOMkosnOpgkEDSwAiPA5AxAA3gwEYRIIBBJoEnbAUD0hBgArSCJ7iQKUCk2SSEQGCCghgrqEloJkSBMA8RYIQ1SM8WFCCCdNAkRIMAkSBKCBGQGYgiBVEIoCUCSQFkaNBouiCgHAwTiRHGYAkDHiEg74kAQGSGWYCwFJNEgcAIMq2OOwgAChiACFFwVjFGHMoZaIIheIEAIgnAHSIcAAILxmYgwAACBBeLUCG1CWolQGASwTGFYUiKGaBGBEygqrIxKAxEMESBAAugQSAigBJAmAoBUlcmQCAJQrCDG0UQAPDAAmKEIkgRINkCQIgBpQFAVQSC2EUYJAmABozDEGAgF5EgEAQAVARDDKIGCAVRACQQyAKAgoFCCpAAQQTgYxKBAAQBETYoUBchQ=="
  seal:
    content: e34cb9b8374adc86f9b70f2d
    values: G6nhd4bMXtK2_d8m6_QfeSgvFaO0Z3RgGWZXQJuSmvaeNTSMppn3zC_mcoegX2Yi5O5kTH8jo_g3WEiIUWQTXBABXiJUSp8qGvVfOY8daiJwbOyLNqTfx65_xEbzeQuVaP9Khs6R2LOTgGfT0JfXoiJaZ09fU-QAI4U0gsRDuamyrO5PA5wBRNDk1oNq93cUZQKXIFyYXfveRY-boHJTXtRVf92MSYnGqmzr-lKO4fm6L6ecfBTTJS9-dvhH8gVHdNfw1gOhC7FdlVZjwwKWXRTF-DtXOb-EI9NfUHN2_b0-HEyb3v
    rules: e019bd12eeV801aPy 01069eacoWJ_01Phx
    last: 2
profile:
  trust: 1
  attributes:
    vibration:
      usual: [0.882, 8.85]
      bins: [2.62, 2.99, 3.28, 3.66, 4.13]
      cases: "0 78 217 182 325 83 65 / 0 18 130 191 65 199 173 / 0 117 109 234 251 117 13 / 0 35 281 169 91 217 0 / 0 515 156 35 18 74 70 / 0 57 13 26 182 143 0 / 0 109 61 182 134 178 264 / 0 355 346 100 83 182 5 / 0 0 1 19 7 0 6 / 0 14 24 38 35 14 0 / 0 7 2 2 7 13 0 / 0 10 5 3 16 6 0 / 0 18 2 0 4 14 13 / 0 0 1 7 2 1 34 / 0 2 6 4 1 7 16 / 0 0 0 0 5 7 46 / 0 1 4 0 0 0 32 / 0 0 0 1 1 10 52"
    bearing_temp:
      bins: [55.7, 58.9, 61.6, 64.2, 66.7]
      cases: "0 320 191 134 83 182 39 / 0 74 91 13 126 260 212 / 0 83 212 389 109 26 22 / 0 57 78 160 312 147 39 / 0 26 26 121 234 178 281 / 0 147 91 22 52 78 31 / 0 523 342 35 13 5 9 / 0 26 57 260 182 217 329 / 0 8 8 12 4 1 0 / 0 3 13 29 30 20 30 / 0 1 0 0 7 16 7 / 0 0 19 13 5 3 0 / 0 16 2 4 8 11 10 / 0 6 29 9 1 0 0 / 0 3 1 6 15 10 1 / 0 11 14 8 4 6 15 / 0 7 4 5 9 7 5 / 0 0 0 0 6 14 44"
    flow:
      usual: [75.6, 170.3]
      bins: [111.2, 116.3, 120.6, 123.7, 128.8]
      cases: "0 35 238 225 117 173 160 / 0 160 126 57 91 342 0 / 0 100 100 411 143 65 22 / 0 5 342 204 130 109 5 / 0 195 139 18 204 109 204 / 0 13 35 18 109 91 156 / 0 74 26 52 100 130 545 / 0 290 83 242 234 96 126 / 0 3 15 3 1 10 1 / 0 75 21 25 4 0 0 / 0 1 4 3 15 8 0 / 0 5 22 2 5 1 5 / 0 46 0 0 0 5 0 / 0 0 2 0 2 1 40 / 0 2 8 12 7 1 6 / 0 11 19 2 7 14 5 / 0 0 0 1 6 27 3 / 0 0 2 16 27 19 0"
    pressure:
      bins: [5.93, 6.29, 6.52, 6.69, 6.9]
      cases: "0 229 186 268 134 91 39 / 0 22 0 186 191 35 342 / 0 65 407 182 70 96 22 / 0 229 57 87 160 169 91 / 0 31 83 31 165 195 363 / 0 5 109 44 152 48 65 / 0 372 143 18 35 126 234 / 0 9 44 169 316 480 52 / 0 9 1 12 6 5 0 / 0 48 55 20 2 0 0 / 0 6 1 4 9 8 3 / 0 4 12 22 2 0 0 / 0 7 5 14 10 7 8 / 0 16 11 5 1 3 9 / 0 8 8 2 7 11 0 / 0 31 6 6 10 5 0 / 0 0 0 18 13 2 4 / 0 2 4 6 9 9 34"
    current:
      usual: [27.3, 59.2]
      bins: [38.7, 40.5, 41.6, 42.7, 44.2]
      cases: "0 182 350 134 126 87 70 / 0 113 91 208 320 44 0 / 0 160 130 277 104 48 121 / 0 178 208 87 169 139 13 / 0 65 87 70 294 307 44 / 0 169 83 57 39 9 65 / 0 199 212 74 87 273 83 / 0 165 9 242 78 31 545 / 0 0 0 7 23 3 0 / 0 0 22 18 7 30 48 / 0 5 0 0 3 11 12 / 0 11 16 2 1 0 10 / 0 0 0 0 8 17 26 / 0 19 0 0 4 13 9 / 0 0 5 9 9 7 6 / 0 1 21 1 9 15 11 / 0 10 7 16 3 1 0 / 0 13 12 26 10 3 0"
    room_temp:
      bins: [17.9, 19.5, 20.8, 22.1, 23.7]
      cases: "0 277 199 225 83 109 57 / 0 152 165 74 134 178 74 / 0 363 147 52 139 87 52 / 0 35 251 307 78 109 13 / 0 104 13 130 126 212 281 / 0 74 100 78 117 39 13 / 0 113 83 134 199 173 225 / 0 61 139 83 260 117 411 / 0 8 10 8 0 0 7 / 0 25 30 16 18 24 12 / 0 1 4 7 3 7 9 / 0 8 2 6 9 6 9 / 0 9 3 3 19 9 8 / 0 1 4 14 10 8 8 / 0 3 24 6 3 0 0 / 0 8 3 9 13 19 6 / 0 13 9 5 7 1 2 / 0 8 8 7 9 16 16"
    vibration_drift_10:
      bins: [-0.052, -0.005, 0.011, 0.062, 0.152, 0.65]
      cases: "0 87 74 618 61 96 13 0 / 0 234 191 130 61 83 74 5 / 0 217 191 26 173 221 13 0 / 0 100 160 5 342 126 61 0 / 0 126 212 109 217 186 13 5 / 0 22 78 0 204 74 44 0 / 0 26 121 113 65 329 264 9 / 0 303 165 402 48 117 35 0 / 0 8 10 0 12 3 0 0 / 0 37 16 9 27 36 0 0 / 0 0 7 8 12 4 0 0 / 0 17 5 1 7 8 2 0 / 0 15 19 3 7 6 1 0 / 0 5 2 1 0 0 1 36 / 0 7 3 1 0 0 0 25 / 0 0 0 0 0 0 3 55 / 0 1 4 0 0 0 1 31 / 0 0 0 0 0 0 3 61"
    impeller_index:
      bins: [-0.747, 0, 0.354, 1.095, 2.95, 7]
      cases: "0 35 791 5 78 13 26 0 / 0 126 260 65 182 139 5 0 / 0 251 96 83 130 268 5 9 / 0 121 13 134 204 251 70 0 / 0 78 139 134 169 242 104 0 / 0 221 31 31 96 39 5 0 / 0 221 160 117 221 169 39 0 / 0 173 536 65 87 152 48 9 / 0 0 0 0 0 0 2 31 / 0 0 0 0 0 0 14 111 / 0 0 1 0 5 2 7 16 / 0 0 0 1 6 1 13 19 / 0 0 0 0 0 0 6 45 / 0 21 6 8 7 3 0 0 / 0 16 8 0 7 5 0 0 / 0 1 0 4 19 29 5 0 / 0 19 11 3 4 0 0 0 / 0 4 20 7 25 8 0 0"
