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
  bearing: {cases: 240, unmatched: 32, base: -5.15}
  impeller: {cases: 280, unmatched: 16, base: -5.86}
  ok: {cases: 6481, unmatched: 6336}
calibration:
  slope: 1.2
rules:
  - id: R1
    if: {vibration_drift_10: {above: 0.65}}
    then: {failure: bearing}
    weight: 8.24
    support: 208
    confidence: 0.954128
    coverage: 0.866667
    fingerprint: e019bd12
  - id: R2
    if: {impeller_index: {above: 4}}
    then: {failure: impeller}
    weight: 4.93
    support: 264
    confidence: 0.661654
    coverage: 0.942857
    fingerprint: eb8043ce
  - id: R3
    if: {impeller_index: {above: 10}}
    then: {failure: impeller}
    weight: 3.36
    support: 143
    confidence: 1
    coverage: 0.510714
    fingerprint: d21e952a
  - id: R4
    if: {impeller_index: {above: 7}}
    then: {failure: impeller}
    weight: 2.69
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
    content: "09ea0c5d7d517b7ea58fd188"
    values: G6nhd4bMXtK2_d8m6_QfeSgvFaO0Z3RgGWZXQJuSmvaeNTSMppn3zC_mcoegX2Yi5O5kTH8jo_g3WEiIUWQTXBABXiJUSp8qGvVfOY8daiJwbOyLNqTfx65_xEbzeQuVaP9Khs6R2LOTgGfT0JfXoiJaZ09fU-QAI4U0gsRDuamyrO5PA5wBRNDk1oNq93cUZQKXIFyYXfveRY-boHJTXtRVf92MSYnGqmzr-lKO4fm6L6ecfBTTJS9-dvhH8gVHdNfw1gOhC7FdlVZjwwKWXRTF-DtXT9AfI9NfUdMjrb0-HEorNT
    rules: e019bd12rT3C01aPy eb8043cejoRU00Phx d21e952aFwkD04Phx 01069eac8Mx001Phx
    last: 4
findings:
  Form: A few sharp rules explain these cases as well as a longer page.
profile:
  trust: 1
  attributes:
    vibration:
      usual: [0.882, 8.85]
      bins: [2.62, 2.99, 3.28, 3.66, 4.13]
      cases: "0 74 225 195 333 78 61 / 0 9 121 242 65 134 169 / 0 130 96 217 251 109 9 / 0 31 294 169 100 195 5 / 0 510 178 18 18 113 70 / 0 61 5 22 173 195 0 / 0 109 61 169 130 165 273 / 0 359 333 87 78 204 5 / 0 1 2 23 11 0 6 / 0 19 24 34 35 9 0 / 0 7 1 2 3 13 5 / 0 8 5 3 16 11 0 / 0 14 2 0 4 14 8 / 0 0 1 7 2 1 34 / 0 2 6 4 1 7 16 / 0 0 0 0 5 7 46 / 0 1 4 0 0 0 32 / 0 0 0 1 1 10 52"
    bearing_temp:
      bins: [55.7, 58.9, 61.6, 64.2, 66.7]
      cases: "0 325 199 143 83 173 44 / 0 78 104 44 121 221 173 / 0 87 212 363 100 22 26 / 0 61 83 173 294 143 39 / 0 13 22 113 242 204 312 / 0 147 83 22 65 100 39 / 0 519 329 35 9 5 9 / 0 26 57 242 195 225 320 / 0 9 9 19 4 1 1 / 0 8 13 21 29 22 28 / 0 6 2 0 4 13 6 / 0 0 18 13 8 4 0 / 0 5 0 5 9 11 12 / 0 6 29 9 1 0 0 / 0 3 1 6 15 10 1 / 0 11 14 8 4 6 15 / 0 7 4 5 9 7 5 / 0 0 0 0 6 14 44"
    flow:
      usual: [75.6, 170.3]
      bins: [111.2, 116.3, 120.6, 123.7, 128.8]
      cases: "0 35 234 251 121 173 152 / 0 191 100 61 91 299 0 / 0 109 87 394 139 57 26 / 0 13 346 208 117 104 5 / 0 160 173 18 217 126 212 / 0 9 35 13 121 113 165 / 0 74 22 39 104 134 532 / 0 281 91 242 217 109 126 / 0 7 18 5 1 11 1 / 0 72 23 22 4 0 0 / 0 9 2 2 12 6 0 / 0 8 19 4 7 1 4 / 0 34 0 0 1 6 1 / 0 0 2 0 2 1 40 / 0 2 8 12 7 1 6 / 0 11 19 2 7 14 5 / 0 0 0 1 6 27 3 / 0 0 2 16 27 19 0"
    pressure:
      bins: [5.93, 6.29, 6.52, 6.69, 6.9]
      cases: "0 251 186 260 143 91 35 / 0 26 13 208 173 22 299 / 0 44 398 182 74 91 22 / 0 247 74 91 134 165 83 / 0 31 70 31 173 204 398 / 0 5 100 44 169 48 91 / 0 359 147 18 35 126 221 / 0 0 39 152 320 493 61 / 0 18 1 13 6 5 0 / 0 44 56 18 3 0 0 / 0 3 0 3 7 9 9 / 0 7 12 23 1 0 0 / 0 2 5 15 12 6 2 / 0 16 11 5 1 3 9 / 0 8 8 2 7 11 0 / 0 31 6 6 10 5 0 / 0 0 0 18 13 2 4 / 0 2 4 6 9 9 34"
    current:
      usual: [27.3, 59.2]
      bins: [38.7, 40.5, 41.6, 42.7, 44.2]
      cases: "0 186 359 147 126 83 65 / 0 109 96 186 307 39 5 / 0 152 117 273 96 44 130 / 0 186 199 87 169 134 18 / 0 70 87 83 312 320 35 / 0 165 104 65 48 13 61 / 0 191 199 74 83 273 87 / 0 173 9 234 78 31 541 / 0 1 0 10 23 7 2 / 0 0 18 15 10 32 46 / 0 2 0 0 2 17 10 / 0 13 20 2 0 0 8 / 0 0 0 0 7 5 30 / 0 19 0 0 4 13 9 / 0 0 5 9 9 7 6 / 0 1 21 1 9 15 11 / 0 10 7 16 3 1 0 / 0 13 12 26 10 3 0"
    room_temp:
      bins: [17.9, 19.5, 20.8, 22.1, 23.7]
      cases: "0 286 212 217 78 113 61 / 0 100 160 70 156 160 96 / 0 346 147 52 126 83 57 / 0 31 247 312 78 113 13 / 0 143 22 139 117 212 273 / 0 100 96 78 121 48 13 / 0 109 74 139 191 169 225 / 0 65 139 78 268 126 389 / 0 15 12 8 1 0 7 / 0 15 29 20 17 26 14 / 0 0 2 6 6 8 9 / 0 10 4 4 12 5 8 / 0 11 2 2 13 7 7 / 0 1 4 14 10 8 8 / 0 3 24 6 3 0 0 / 0 8 3 9 13 19 6 / 0 13 9 5 7 1 2 / 0 8 8 7 9 16 16"
    vibration_drift_10:
      bins: [-0.052, -0.005, 0.011, 0.062, 0.152, 0.65]
      cases: "0 96 83 614 57 104 13 0 / 0 281 182 100 39 83 52 5 / 0 199 186 26 169 221 9 0 / 0 83 169 5 346 121 70 0 / 0 109 217 130 229 199 18 5 / 0 22 74 0 217 83 61 0 / 0 26 121 113 65 312 260 9 / 0 299 160 415 48 109 35 0 / 0 8 18 0 14 3 0 0 / 0 32 7 12 28 42 0 0 / 0 0 11 7 9 4 0 0 / 0 19 6 2 8 6 2 0 / 0 18 15 0 6 2 1 0 / 0 5 2 1 0 0 1 36 / 0 7 3 1 0 0 0 25 / 0 0 0 0 0 0 3 55 / 0 1 4 0 0 0 1 31 / 0 0 0 0 0 0 3 61"
    impeller_index:
      bins: [-0.747, 0, 0.354, 1.095, 2.95, 4, 7, 10]
      cases: "0 35 795 5 87 13 9 22 0 0 / 0 113 217 52 191 147 0 22 0 0 / 0 225 91 78 126 260 0 22 9 0 / 0 152 13 139 195 247 18 31 0 0 / 0 87 173 139 169 238 70 31 0 0 / 0 234 35 39 109 39 0 0 0 0 / 0 208 160 117 217 169 31 5 0 0 / 0 173 541 65 74 160 44 0 9 0 / 0 0 0 0 0 0 0 4 25 14 / 0 0 0 0 0 0 0 11 20 90 / 0 0 1 0 5 2 0 9 7 7 / 0 0 0 1 6 1 0 12 14 9 / 0 0 0 0 0 0 0 6 13 23 / 0 21 6 8 7 3 0 0 0 0 / 0 16 8 0 7 5 0 0 0 0 / 0 1 0 4 19 29 5 0 0 0 / 0 19 11 3 4 0 0 0 0 0 / 0 4 20 7 25 8 0 0 0 0"
