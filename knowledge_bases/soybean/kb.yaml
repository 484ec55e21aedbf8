format: 2
decision: disease
resolve: score
default: phytophthora rot
attributes:
  month: {type: category, values: [April, August, July, June, May, October, September]}
  plant_stand: {type: category, values: [below normal, normal], blanks: true}
  precipitation: {type: category, values: [above normal, below normal, normal], blanks: true}
  temperature: {type: category, values: [above normal, below normal, normal]}
  hail: {type: category, values: ["no", "yes"], blanks: true}
  crop_history:
    type: category
    values: [different last year, same last seven years, same last two years, same last year]
  area_damaged: {type: category, values: [low areas, scattered, upper areas, whole field]}
  severity: {type: category, values: [minor, potentially severe, severe], blanks: true}
  seed_treatment: {type: category, values: [fungicide, none, other], blanks: true}
  germination: {type: category, values: ["80-89%", "90-100%", "below 80%"], blanks: true}
  plant_growth: {type: category, values: [abnormal, normal]}
  leaves: {type: category, values: [abnormal, normal]}
  leaf_spot_halo: {type: category, values: [absent, no yellow halos, yellow halos], blanks: true}
  leaf_spot_margin: {type: category, values: [does not apply, not water-soaked, water-soaked], blanks: true}
  leaf_spot_size: {type: category, values: [above 1/8 inch, below 1/8 inch, does not apply], blanks: true}
  leaf_shredding: {type: category, values: [absent, present], blanks: true}
  leaf_malformation: {type: category, values: [absent, present], blanks: true}
  leaf_mildew: {type: category, values: [absent, lower surface, upper surface], blanks: true}
  stem: {type: category, values: [abnormal, normal]}
  lodging: {type: category, values: ["no", "yes"], blanks: true}
  stem_cankers: {type: category, values: [above second node, above soil, absent, below soil], blanks: true}
  canker_lesion: {type: category, values: [brown, dark brown or black, does not apply, tan], blanks: true}
  fruiting_bodies: {type: category, values: [absent, present], blanks: true}
  external_decay: {type: category, values: [absent, firm and dry, watery], blanks: true}
  mycelium: {type: category, values: [absent, present], blanks: true}
  internal_discoloration: {type: category, values: [black, brown, none], blanks: true}
  sclerotia: {type: category, values: [absent, present], blanks: true}
  fruit_pods: {type: category, values: [diseased, does not apply, few present, normal], blanks: true}
  fruit_spots:
    type: category
    values: [absent, brown with black specks, colored, does not apply]
    blanks: true
  seed: {type: category, values: [abnormal, normal], blanks: true}
  mold_growth: {type: category, values: [absent, present], blanks: true}
  seed_discoloration: {type: category, values: [absent, present], blanks: true}
  seed_size: {type: category, values: [below normal, normal], blanks: true}
  shriveling: {type: category, values: [absent, present], blanks: true}
  roots: {type: category, values: [galls or cysts, normal, rotted]}
  disease:
    type: category
    values:
      - "2,4-D injury"
      - alternaria leaf spot
      - anthracnose
      - bacterial blight
      - bacterial pustule
      - brown spot
      - brown stem rot
      - charcoal rot
      - cyst nematode
      - diaporthe pod and stem blight
      - diaporthe stem canker
      - downy mildew
      - frog-eye leaf spot
      - herbicide injury
      - phyllosticta leaf spot
      - phytophthora rot
      - powdery mildew
      - purple seed stain
      - rhizoctonia root rot
classes:
  "2,4-D injury": {cases: 13, unmatched: 0, base: -1.27}
  alternaria leaf spot: {cases: 73, unmatched: 0, base: -0.47}
  anthracnose: {cases: 36, unmatched: 0, base: -0.99}
  bacterial blight: {cases: 16, unmatched: 0, base: -1.85}
  bacterial pustule: {cases: 16, unmatched: 0, base: -1.27}
  brown spot: {cases: 74, unmatched: 0, base: -0.85}
  brown stem rot: {cases: 36, unmatched: 0, base: -1.68}
  charcoal rot: {cases: 16, unmatched: 0, base: -1.68}
  cyst nematode: {cases: 12, unmatched: 0, base: -2.01}
  diaporthe pod and stem blight: {cases: 12, unmatched: 0, base: -1.57}
  diaporthe stem canker: {cases: 16, unmatched: 0, base: -1.76}
  downy mildew: {cases: 16, unmatched: 0, base: -1.81}
  frog-eye leaf spot: {cases: 73, unmatched: 0, base: -0.74}
  herbicide injury: {cases: 7, unmatched: 0, base: -1.96}
  phyllosticta leaf spot: {cases: 16, unmatched: 0, base: -1.86}
  phytophthora rot: {cases: 71, unmatched: 0}
  powdery mildew: {cases: 16, unmatched: 0, base: -1.82}
  purple seed stain: {cases: 16, unmatched: 0, base: -1.96}
  rhizoctonia root rot: {cases: 16, unmatched: 0, base: -1.99}
rules:
  - id: R1
    if: {plant_stand: {missing: true}, leaf_spot_size: does not apply, fruit_pods: {missing: true}}
    then: {disease: "2,4-D injury"}
    weight: 5.79
    support: 13
    confidence: 1
    coverage: 1
    fingerprint: "9afbc619"
  - id: R2
    if: {month: {not: [April, June, May]}, leaf_spot_size: above 1/8 inch, leaf_mildew: absent, stem: normal}
    then: {disease: alternaria leaf spot}
    weight: 5.06
    support: 73
    confidence: 0.701923
    coverage: 1
    fingerprint: "44f90bd3"
  - id: R3
    if:
      leaf_spot_halo: absent
      canker_lesion: [brown, dark brown or black]
      fruit_spots: {not: does not apply}
    then: {disease: anthracnose}
    weight: 5.4
    support: 36
    confidence: 1
    coverage: 1
    fingerprint: "01284878"
  - id: R4
    if: {leaf_spot_margin: water-soaked, leaf_spot_size: below 1/8 inch, seed: normal}
    then: {disease: bacterial blight}
    weight: 4.3
    support: 16
    confidence: 0.888889
    coverage: 1
    fingerprint: "7a6e4003"
  - id: R5
    if: {leaf_spot_margin: water-soaked, leaf_spot_size: below 1/8 inch, fruit_spots: absent, roots: normal}
    then: {disease: bacterial blight}
    weight: 3.61
    support: 16
    confidence: 0.888889
    coverage: 1
    fingerprint: "86392fa8"
  - id: R6
    if: {leaf_spot_margin: not water-soaked, leaf_spot_size: below 1/8 inch}
    then: {disease: bacterial pustule}
    weight: 6.19
    support: 13
    confidence: 1
    coverage: 0.8125
    fingerprint: "12991f65"
  - id: R7
    if: {fruiting_bodies: present, fruit_spots: absent}
    then: {disease: brown spot}
    weight: 3.3
    support: 29
    confidence: 1
    coverage: 0.391892
    fingerprint: "2e380ca3"
  - id: R8
    if:
      month: [April, June, May]
      precipitation: {not: below normal}
      leaf_spot_halo: no yellow halos
      mold_growth: absent
    then: {disease: brown spot}
    weight: 3.24
    support: 48
    confidence: 0.923077
    coverage: 0.648649
    fingerprint: "5194396a"
  - id: R9
    if:
      temperature: normal
      severity: {not: minor}
      leaf_spot_size: above 1/8 inch
      leaf_malformation: absent
      internal_discoloration: none
      fruit_pods: normal
      seed: normal
    then: {disease: brown spot}
    weight: 3
    support: 61
    confidence: 0.73494
    coverage: 0.824324
    fingerprint: "6b3c0caf"
  - id: R10
    if:
      leaf_spot_margin: water-soaked
      lodging: "yes"
      canker_lesion: {not: does not apply}
      fruit_pods: normal
    then: {disease: brown spot}
    weight: 2.54
    support: 31
    confidence: 0.911765
    coverage: 0.418919
    fingerprint: f959ca1e
  - id: R11
    if: {severity: {not: minor}, leaf_spot_size: above 1/8 inch, leaf_shredding: present}
    then: {disease: brown spot}
    weight: 2.48
    support: 35
    confidence: 0.921053
    coverage: 0.472973
    fingerprint: "31a7a12b"
  - id: R12
    if: {internal_discoloration: brown}
    then: {disease: brown stem rot}
    weight: 7.53
    support: 36
    confidence: 1
    coverage: 1
    fingerprint: "356e3528"
  - id: R13
    if: {sclerotia: present}
    then: {disease: charcoal rot}
    weight: 7.15
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: "09e27b27"
  - id: R14
    if: {fruit_pods: few present}
    then: {disease: cyst nematode}
    weight: 6.36
    support: 12
    confidence: 1
    coverage: 1
    fingerprint: "9ac5dfe7"
  - id: R15
    if: {stem_cankers: absent, shriveling: present}
    then: {disease: diaporthe pod and stem blight}
    weight: 5.12
    support: 12
    confidence: 1
    coverage: 1
    fingerprint: e3960b8b
  - id: R16
    if: {internal_discoloration: none, fruit_pods: normal, fruit_spots: does not apply}
    then: {disease: diaporthe stem canker}
    weight: 5.61
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: cd769b62
  - id: R17
    if: {leaf_mildew: lower surface}
    then: {disease: downy mildew}
    weight: 6.52
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: cc84bca5
  - id: R18
    if: {leaf_spot_size: above 1/8 inch, leaf_mildew: absent, fruit_pods: diseased}
    then: {disease: frog-eye leaf spot}
    weight: 4.43
    support: 50
    confidence: 1
    coverage: 0.684932
    fingerprint: "0ff86327"
  - id: R19
    if:
      month: {not: [April, June, May]}
      precipitation: {not: below normal}
      temperature: normal
      plant_growth: normal
      leaf_spot_size: above 1/8 inch
      leaf_shredding: absent
      fruiting_bodies: absent
      seed: normal
    then: {disease: frog-eye leaf spot}
    weight: 4.1
    support: 42
    confidence: 0.677419
    coverage: 0.575342
    fingerprint: "220a9160"
  - id: R20
    if: {external_decay: firm and dry, fruit_spots: [absent, colored]}
    then: {disease: frog-eye leaf spot}
    weight: 3.31
    support: 49
    confidence: 0.844828
    coverage: 0.671233
    fingerprint: efcfd92d
  - id: R21
    if: {leaf_malformation: present, shriveling: {missing: true}, roots: rotted}
    then: {disease: herbicide injury}
    weight: 5.74
    support: 7
    confidence: 1
    coverage: 1
    fingerprint: "3303f6c0"
  - id: R22
    if:
      month: {not: [April, October]}
      precipitation: {not: above normal}
      area_damaged: {not: low areas}
      leaf_spot_size: above 1/8 inch
      stem_cankers: absent
      internal_discoloration: none
      seed_discoloration: absent
    then: {disease: phyllosticta leaf spot}
    weight: 4.45
    support: 16
    confidence: 0.695652
    coverage: 1
    fingerprint: e6be1fdd
  - id: R23
    if: {leaf_spot_size: above 1/8 inch, leaf_malformation: present, leaf_mildew: absent}
    then: {disease: phyllosticta leaf spot}
    weight: 4.09
    support: 8
    confidence: 1
    coverage: 0.5
    fingerprint: "48530d3e"
  - id: R24
    if: {precipitation: below normal, leaf_mildew: absent, internal_discoloration: none}
    then: {disease: phyllosticta leaf spot}
    weight: 3.72
    support: 8
    confidence: 1
    coverage: 0.5
    fingerprint: "06cc029e"
  - id: R25
    if: {canker_lesion: dark brown or black, fruit_spots: [does not apply, {missing: true}]}
    then: {disease: phytophthora rot}
    weight: 5.57
    support: 71
    confidence: 1
    coverage: 1
    fingerprint: "09a6a048"
  - id: R26
    if: {leaf_mildew: upper surface}
    then: {disease: powdery mildew}
    weight: 7.15
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: f3a6c0d8
  - id: R27
    if: {canker_lesion: tan, internal_discoloration: none}
    then: {disease: purple seed stain}
    weight: 4.2
    support: 16
    confidence: 0.842105
    coverage: 1
    fingerprint: e8363280
  - id: R28
    if: {seed_treatment: {not: other}, mold_growth: absent, seed_discoloration: present}
    then: {disease: purple seed stain}
    weight: 4.01
    support: 16
    confidence: 0.666667
    coverage: 1
    fingerprint: "96eac2e6"
  - id: R29
    if: {leaves: normal, fruit_pods: does not apply}
    then: {disease: rhizoctonia root rot}
    weight: 5.46
    support: 15
    confidence: 1
    coverage: 0.9375
    fingerprint: "549bf52e"
  - id: R30
    if: {stem_cankers: below soil, fruit_spots: does not apply}
    then: {disease: rhizoctonia root rot}
    weight: 4.03
    support: 16
    confidence: 0.666667
    coverage: 1
    fingerprint: "8f87e1b9"
mined:
  algorithm: compact
  options: {}
  seed: 0
  rows: 551
  digest: ef85c4ad88251488
  sketch:
    columns: "-Rq6q0jFMd1eHFB3EK8Q3_XbL49ZKc4LCj79H4TB9HVUOBRp8bBYDXOHAvuENKVJHPEnMi_ndcpb1j1mbTR4jdYkioeFu-4eYCzbebLyaesulYg1Eigi3VCriRzF3juH_RkoTA7lOMN7lURDBorSPXreNCnrsKYQtYnBlvzSh0yOszg"
    rate: 1
    repeats: 0.114
    bits: KBKAIAFmQgCcDECBEAIkB0gUYHwCKsIQCCD3xgDE0CqLWjEBEBBkBBBEsg1DoIkwTGgQURACAQOEEgIYEpKBOJg4qRIKFC4ABgWaKZoIwgICDBBQEFHjBQXCDqYigMABMHQuzjcB0gwIgAcwEyI7EAAscPSt5m5AMCBLEMJwAGAYgPiiC1gOQpiBMLQyCjEFyZFIAB2AEAgSBBgCBgOMtM4I
  seal:
    content: "0679391b47d17f60fbadbda5"
    values: G6nhdELKOtK2_d8m6_QfeSggkHsufZUERyzyztqnxQac2ZuNeyC6dXDunm0hLlHqytRLGFZ8ZGz_lc5bJ9XVyd_sdtDgjosq99fMBhWnVTaci98gqdEYR-LdLJzntUmLzovAROKbdd2h1eRjD3G8_IMEzDvCWTMzGuWJy_G-05LLlMn0li6ulP4xetAtDejrooftKtLIw8TyD6xcWQrJb4SYxzOlDgpD240ryyVHGr3hNqpEc8I37sp9eq-_tB7G9p85m-jtKIPZmbrdfTlIXvkPPff_nMiDgiOLiB_eu4UXzGNT83PRa6NE8ud25GugX0d9UCrC6t7Mgc8-CWnaYyMhBk1tdrVLqmPB_MzyaiMS0oYooRafdeT4XPmyK-Y5JLL-ZwAraV-H72oYqchAxie25s4Evz8SUTPf2AkIoL09O1Gq-FyegrrFFipT6IkMGjQJ1eWmGKHsMuijAZqDWDMeFcbrH-DmV0IR3z4rypQsE1-4v7aIL-7ZxxwAxhVhwZ9dla5Bbbrc_xH2bQeCziqgoMCpmXvqjLOtBkC7MF-d2ZXXWshw5sA9hsjLcLx0JX5ELYCp9oMt6CKkp_46y5Hu-Y1m49p5a8wYkIAJyfc64VcfI4aumbBnW0QWSqb_mfIAEjr4HYCyMSSdnK863Zzer_qoNWzrBpRrF0CdWOlSzbOCRww3mp7aB-MXgz-UftwdORKcUTLidpkTOzJ-wd7l-pI43U3ikGGEEVtXuM798yj6RXE9
    rules: "9afbc6193xrC008aHr8Bd3S 44f90bd3--C900soHNX5qCvnqW 01284878X_dt00n5HgTuyeE 7a6e4003_f8C00UROJv0Elk 86392fa8e4xy00UROJv0LkKJcF 12991f65ul1601Cx2hAM 2e380ca3_tp705ugGB4F 5194396aOA3A02uS-vGNPNfyoP 6b3c0cafyWPD018bfMxnaxovGUUAjC2FdFX f959ca1eZ90F05lFd3dexKHC2F 31a7a12bHFPL04MxnaxoGtY 356e3528ndUP00Buf 09e27b27GUR600C1V 9ac5dfe7QGqd00ZXA e3960b8bBILT00mhNbzO cd769b62rcdN005bvzgpUnu cc84bca5LHrW00lOY 0ff86327nxnu02aMoVVrPbr 220a91608tUv033lJsm3_p5gnuaMoHbnPWZRfT efcfd92dbmi102HXZ6Xx 3303f6c0bUpI00-HlHclBgx e6be1fddRsB300L9GvwJg4ZQwUDrVTwGZQL 48530d3ejy4804QwUzyAT-4 06cc029ejxCp043FET-4TwG 09a6a0489MfL00d1ZQCd f3a6c0d8GUR600rrN e836328065Mk00MXCq1A 96eac2e6Zv-O00zaZHrfQqI 549bf52eOA9V00j6jJpp 8f87e1b90dku00qf5hC2"
    last: 30
profile:
  trust: 1
  attributes:
    month:
      bins: [April, August, July, June, May, October, September]
      cases: "0 2 0 2 20 12 0 0 0 / 0 0 6 11 3 4 0 5 0 / 0 3 1 1 2 2 0 0 0 / 0 0 7 2 0 0 14 21 0 / 0 0 9 0 0 0 9 11 0 / 0 0 2 1 0 0 5 5 0 / 0 0 11 7 0 0 1 6 0 / 0 0 15 3 0 0 5 12 0 / 0 1 5 14 11 11 0 0 0 / 0 5 0 7 9 8 0 0 0 / 0 2 3 1 2 2 3 3 0 / 0 0 3 0 0 0 8 9 0 / 0 0 6 5 0 0 2 4 0 / 0 0 11 1 0 0 0 7 0 / 0 0 6 6 3 0 0 1 0 / 0 0 2 6 5 2 0 1 0 / 0 0 5 3 0 0 4 4 0 / 0 0 4 4 0 0 3 5 0 / 0 0 4 3 4 1 2 2 0 / 0 0 1 6 6 3 0 0 0 / 0 0 3 2 3 2 4 2 0 / 0 0 3 4 0 0 5 4 0 / 0 5 1 1 4 5 0 0 0 / 1 3 2 2 1 1 1 2 0 / 0 0 5 5 2 0 0 0 0 / 0 0 0 0 0 2 4 6 0 / 0 2 0 0 2 3 0 0 0"
    plant_stand:
      bins: [below normal, normal]
      cases: "0 13 23 0 / 0 9 20 0 / 0 5 4 0 / 0 1 43 0 / 0 26 3 0 / 0 11 2 0 / 0 8 17 0 / 0 1 34 0 / 0 42 0 0 / 0 29 0 0 / 0 9 7 0 / 0 11 9 0 / 0 9 8 0 / 0 0 19 0 / 0 3 13 0 / 0 7 9 0 / 0 0 16 0 / 0 0 16 0 / 0 9 7 0 / 0 8 8 0 / 0 8 8 0 / 0 0 16 0 / 0 14 2 0 / 13 0 0 0 / 12 0 0 0 / 4 2 6 0 / 0 7 0 0"
    precipitation:
      bins: [above normal, below normal, normal]
      cases: "0 35 0 1 0 / 0 29 0 0 0 / 0 1 0 8 0 / 0 42 0 2 0 / 0 24 0 5 0 / 0 11 0 2 0 / 0 18 0 7 0 / 0 35 0 0 0 / 0 27 0 15 0 / 0 18 0 11 0 / 0 16 0 0 0 / 0 20 0 0 0 / 0 0 9 8 0 / 0 0 19 0 0 / 0 7 0 9 0 / 0 5 0 11 0 / 0 0 16 0 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 0 8 8 0 / 0 1 8 7 0 / 0 16 0 0 0 / 0 16 0 0 0 / 13 0 0 0 0 / 12 0 0 0 0 / 0 10 0 2 0 / 7 0 0 0 0"
    temperature:
      bins: [above normal, below normal, normal]
      cases: "0 6 0 30 0 / 0 0 0 29 0 / 0 1 0 8 0 / 0 26 0 18 0 / 0 17 0 12 0 / 0 7 0 6 0 / 0 6 0 19 0 / 0 16 0 19 0 / 0 16 0 26 0 / 0 3 7 19 0 / 0 9 0 7 0 / 0 0 0 20 0 / 0 0 12 5 0 / 0 5 0 14 0 / 0 2 0 14 0 / 0 4 4 8 0 / 0 11 0 5 0 / 0 0 0 16 0 / 0 3 6 7 0 / 0 6 0 10 0 / 0 0 8 8 0 / 0 6 5 5 0 / 0 0 16 0 0 / 13 0 0 0 0 / 12 0 0 0 0 / 0 12 0 0 0 / 0 0 7 0 0"
    hail:
      bins: ["no", "yes"]
      cases: "0 3 33 0 / 0 0 29 0 / 0 5 4 0 / 0 0 44 0 / 0 6 23 0 / 0 0 13 0 / 0 7 18 0 / 0 1 34 0 / 42 0 0 0 / 12 6 11 0 / 0 9 7 0 / 0 0 20 0 / 0 8 9 0 / 0 0 19 0 / 0 7 9 0 / 0 8 8 0 / 0 8 8 0 / 0 1 15 0 / 0 7 9 0 / 0 8 8 0 / 0 8 8 0 / 0 9 7 0 / 0 2 14 0 / 13 0 0 0 / 12 0 0 0 / 12 0 0 0 / 7 0 0 0"
    crop_history:
      bins: [different last year, same last seven years, same last two years, same last year]
      cases: "0 0 16 15 5 0 / 0 0 10 12 7 0 / 0 2 2 5 0 0 / 0 3 13 15 13 0 / 0 6 14 7 2 0 / 0 0 13 0 0 0 / 0 3 7 6 9 0 / 0 1 2 18 14 0 / 0 1 17 16 8 0 / 0 5 9 8 7 0 / 0 5 3 5 3 0 / 0 0 7 5 8 0 / 0 0 9 7 1 0 / 0 0 6 5 8 0 / 0 2 4 5 5 0 / 0 3 4 5 4 0 / 0 3 5 4 4 0 / 0 0 5 5 6 0 / 0 1 4 6 5 0 / 0 5 3 5 3 0 / 0 4 4 4 4 0 / 0 3 4 5 4 0 / 0 5 4 4 3 0 / 13 0 0 0 0 0 / 0 0 5 5 2 0 / 0 2 4 3 3 0 / 0 3 0 0 4 0"
    area_damaged:
      bins: [low areas, scattered, upper areas, whole field]
      cases: "0 6 1 4 25 0 / 0 6 0 7 16 0 / 0 0 4 4 1 0 / 0 11 7 10 16 0 / 0 9 7 7 6 0 / 0 3 2 3 5 0 / 0 6 7 7 5 0 / 0 10 8 9 8 0 / 0 42 0 0 0 0 / 0 28 0 0 1 0 / 0 3 5 5 3 0 / 0 8 0 5 7 0 / 0 1 6 6 4 0 / 0 0 5 8 6 0 / 0 4 4 4 4 0 / 0 3 4 4 5 0 / 0 0 0 8 8 0 / 0 3 13 0 0 0 / 0 5 3 4 4 0 / 0 0 7 5 4 0 / 0 4 4 4 4 0 / 0 4 3 5 4 0 / 0 16 0 0 0 0 / 1 3 3 3 3 0 / 0 7 0 5 0 0 / 0 0 2 0 10 0 / 0 0 3 0 4 0"
    severity:
      bins: [minor, potentially severe, severe]
      cases: "0 2 33 1 0 / 0 0 26 3 0 / 0 7 2 0 0 / 0 28 16 0 0 / 0 17 12 0 0 / 0 10 3 0 0 / 0 10 15 0 0 / 0 17 18 0 0 / 42 0 0 0 0 / 12 0 6 11 0 / 0 10 6 0 0 / 0 0 18 2 0 / 0 0 10 7 0 / 0 0 19 0 0 / 0 9 7 0 0 / 0 11 5 0 0 / 0 0 16 0 0 / 0 0 11 5 0 / 0 5 11 0 0 / 0 10 6 0 0 / 0 8 8 0 0 / 0 16 0 0 0 / 0 0 8 8 0 / 13 0 0 0 0 / 12 0 0 0 0 / 12 0 0 0 0 / 7 0 0 0 0"
    seed_treatment:
      bins: [fungicide, none, other]
      cases: "0 9 20 7 0 / 0 2 26 1 0 / 0 2 5 2 0 / 0 22 21 1 0 / 0 12 13 4 0 / 0 7 6 0 0 / 0 9 12 4 0 / 0 18 17 0 0 / 42 0 0 0 0 / 12 9 8 0 0 / 0 7 6 3 0 / 0 9 11 0 0 / 0 7 10 0 0 / 0 10 9 0 0 / 0 7 9 0 0 / 0 4 12 0 0 / 0 8 8 0 0 / 0 8 8 0 0 / 0 9 7 0 0 / 0 5 10 1 0 / 0 6 8 2 0 / 0 6 10 0 0 / 0 3 13 0 0 / 13 0 0 0 0 / 12 0 0 0 0 / 12 0 0 0 0 / 7 0 0 0 0"
    germination:
      bins: ["80-89%", "90-100%", "below 80%"]
      cases: "0 12 12 12 0 / 0 12 8 9 0 / 0 2 2 5 0 / 0 23 20 1 0 / 0 1 4 24 0 / 0 0 2 11 0 / 0 6 11 8 0 / 0 18 16 1 0 / 42 0 0 0 0 / 12 6 6 5 0 / 0 7 4 5 0 / 0 11 7 2 0 / 0 6 6 5 0 / 0 5 7 7 0 / 0 7 6 3 0 / 0 8 1 7 0 / 0 6 5 5 0 / 0 7 3 6 0 / 0 7 0 9 0 / 0 5 5 6 0 / 0 5 5 6 0 / 0 7 2 7 0 / 0 9 0 7 0 / 13 0 0 0 0 / 12 0 0 0 0 / 4 1 5 2 0 / 7 0 0 0 0"
    plant_growth:
      bins: [abnormal, normal]
      cases: "0 4 32 0 / 0 0 29 0 / 0 4 5 0 / 0 0 44 0 / 0 0 29 0 / 0 0 13 0 / 0 4 21 0 / 0 0 35 0 / 0 42 0 0 / 0 29 0 0 / 0 10 6 0 / 0 0 20 0 / 0 17 0 0 / 0 0 19 0 / 0 2 14 0 / 0 3 13 0 / 0 16 0 0 / 0 16 0 0 / 0 0 16 0 / 0 4 12 0 / 0 0 16 0 / 0 0 16 0 / 0 16 0 0 / 13 0 0 0 / 0 12 0 0 / 0 0 12 0 / 0 7 0 0"
    leaves:
      bins: [abnormal, normal]
      cases: "0 36 0 0 / 0 29 0 0 / 0 9 0 0 / 0 44 0 0 / 0 29 0 0 / 0 13 0 0 / 0 25 0 0 / 0 35 0 0 / 0 42 0 0 / 0 29 0 0 / 0 16 0 0 / 0 0 20 0 / 0 8 9 0 / 0 19 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 8 8 0 / 0 1 15 0 / 0 13 0 0 / 0 12 0 0 / 0 0 12 0 / 0 7 0 0"
    leaf_spot_halo:
      bins: [absent, no yellow halos, yellow halos]
      cases: "0 0 36 0 0 / 0 0 29 0 0 / 0 0 9 0 0 / 0 0 44 0 0 / 0 0 29 0 0 / 0 0 13 0 0 / 0 0 25 0 0 / 0 0 35 0 0 / 42 0 0 0 0 / 0 29 0 0 0 / 0 16 0 0 0 / 0 20 0 0 0 / 0 10 7 0 0 / 0 19 0 0 0 / 0 0 7 9 0 / 0 0 4 12 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 0 8 8 0 / 0 0 16 0 0 / 0 16 0 0 0 / 0 8 8 0 0 / 0 16 0 0 0 / 0 13 0 0 0 / 12 0 0 0 0 / 12 0 0 0 0 / 0 3 4 0 0"
    leaf_spot_margin:
      bins: [does not apply, not water-soaked, water-soaked]
      cases: "0 0 0 36 0 / 0 0 0 29 0 / 0 0 0 9 0 / 0 0 0 44 0 / 0 0 0 29 0 / 0 0 0 13 0 / 0 0 0 25 0 / 0 0 0 35 0 / 42 0 0 0 0 / 0 29 0 0 0 / 0 16 0 0 0 / 0 20 0 0 0 / 0 10 0 7 0 / 0 19 0 0 0 / 0 0 0 16 0 / 0 0 13 3 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 0 0 16 0 / 0 0 0 16 0 / 0 16 0 0 0 / 0 8 0 8 0 / 0 16 0 0 0 / 0 13 0 0 0 / 12 0 0 0 0 / 12 0 0 0 0 / 0 3 4 0 0"
    leaf_spot_size:
      bins: [above 1/8 inch, below 1/8 inch, does not apply]
      cases: "0 36 0 0 0 / 0 29 0 0 0 / 0 9 0 0 0 / 0 44 0 0 0 / 0 29 0 0 0 / 0 13 0 0 0 / 0 25 0 0 0 / 0 35 0 0 0 / 42 0 0 0 0 / 0 0 0 29 0 / 0 0 0 16 0 / 0 0 0 20 0 / 0 7 0 10 0 / 0 0 0 19 0 / 0 0 16 0 0 / 0 0 16 0 0 / 0 0 0 16 0 / 0 0 0 16 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 0 0 16 0 / 0 0 8 8 0 / 0 0 0 16 0 / 0 0 0 13 0 / 12 0 0 0 0 / 12 0 0 0 0 / 0 4 0 3 0"
    leaf_shredding:
      bins: [absent, present]
      cases: "0 12 24 0 / 0 18 11 0 / 0 9 0 0 / 0 37 7 0 / 0 27 2 0 / 0 13 0 0 / 0 25 0 0 / 0 35 0 0 / 42 0 0 0 / 0 29 0 0 / 0 16 0 0 / 0 20 0 0 / 0 17 0 0 / 0 19 0 0 / 0 3 13 0 / 0 6 10 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 10 6 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 13 0 0 0 / 12 0 0 0 / 12 0 0 0 / 0 7 0 0"
    leaf_malformation:
      bins: [absent, present]
      cases: "0 36 0 0 / 0 29 0 0 / 0 9 0 0 / 0 44 0 0 / 0 29 0 0 / 0 13 0 0 / 0 25 0 0 / 0 35 0 0 / 42 0 0 0 / 0 29 0 0 / 0 16 0 0 / 0 20 0 0 / 0 17 0 0 / 0 19 0 0 / 0 15 1 0 / 0 14 2 0 / 0 16 0 0 / 0 16 0 0 / 0 11 5 0 / 0 8 8 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 0 13 0 / 12 0 0 0 / 12 0 0 0 / 0 0 7 0"
    leaf_mildew:
      bins: [absent, lower surface, upper surface]
      cases: "0 36 0 0 0 / 0 29 0 0 0 / 0 9 0 0 0 / 0 44 0 0 0 / 0 29 0 0 0 / 0 13 0 0 0 / 0 25 0 0 0 / 0 35 0 0 0 / 42 0 0 0 0 / 0 29 0 0 0 / 0 16 0 0 0 / 0 20 0 0 0 / 0 17 0 0 0 / 0 19 0 0 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 0 16 0 0 / 0 16 0 0 0 / 0 0 0 16 0 / 0 16 0 0 0 / 0 16 0 0 0 / 13 0 0 0 0 / 12 0 0 0 0 / 12 0 0 0 0 / 7 0 0 0 0"
    stem:
      bins: [abnormal, normal]
      cases: "0 0 36 0 / 0 29 0 0 / 0 2 7 0 / 0 0 44 0 / 0 0 29 0 / 0 13 0 0 / 0 3 22 0 / 0 35 0 0 / 0 42 0 0 / 0 29 0 0 / 0 16 0 0 / 0 20 0 0 / 0 17 0 0 / 0 19 0 0 / 0 0 16 0 / 0 0 16 0 / 0 16 0 0 / 0 16 0 0 / 0 0 16 0 / 0 0 16 0 / 0 0 16 0 / 0 6 10 0 / 0 16 0 0 / 13 0 0 0 / 0 0 12 0 / 0 12 0 0 / 0 7 0 0"
    lodging:
      bins: ["no", "yes"]
      cases: "0 0 36 0 / 0 0 29 0 / 0 0 9 0 / 0 0 44 0 / 0 0 29 0 / 0 0 13 0 / 0 3 22 0 / 0 0 35 0 / 42 0 0 0 / 12 2 15 0 / 0 4 12 0 / 0 0 20 0 / 0 13 4 0 / 0 0 19 0 / 0 0 16 0 / 0 0 16 0 / 0 2 14 0 / 0 5 11 0 / 0 0 16 0 / 0 0 16 0 / 0 0 16 0 / 0 5 11 0 / 0 2 14 0 / 13 0 0 0 / 12 0 0 0 / 12 0 0 0 / 7 0 0 0"
    stem_cankers:
      bins: [above second node, above soil, absent, below soil]
      cases: "0 0 0 36 0 0 / 0 26 0 3 0 0 / 0 2 0 7 0 0 / 0 0 0 44 0 0 / 0 0 0 29 0 0 / 0 13 0 0 0 0 / 0 4 1 20 0 0 / 0 35 0 0 0 0 / 0 24 9 4 5 0 / 0 3 17 0 9 0 / 0 11 5 0 0 0 / 0 20 0 0 0 0 / 0 0 0 17 0 0 / 0 0 0 19 0 0 / 0 0 0 16 0 0 / 0 0 0 16 0 0 / 0 0 0 16 0 0 / 0 16 0 0 0 0 / 0 0 0 16 0 0 / 0 0 0 16 0 0 / 0 0 0 16 0 0 / 0 0 0 16 0 0 / 0 0 0 0 16 0 / 13 0 0 0 0 0 / 12 0 0 0 0 0 / 0 0 0 12 0 0 / 7 0 0 0 0 0"
    canker_lesion:
      bins: [brown, dark brown or black, does not apply, tan]
      cases: "0 0 0 36 0 0 / 0 26 0 0 3 0 / 0 2 0 7 0 0 / 0 0 0 44 0 0 / 0 0 0 29 0 0 / 0 0 13 0 0 0 / 0 4 0 21 0 0 / 0 5 30 0 0 0 / 0 0 42 0 0 0 / 0 0 29 0 0 0 / 0 10 6 0 0 0 / 0 0 20 0 0 0 / 0 0 0 0 17 0 / 0 0 0 19 0 0 / 0 0 0 16 0 0 / 0 0 0 16 0 0 / 0 0 0 0 16 0 / 0 7 0 9 0 0 / 0 0 0 16 0 0 / 0 0 0 16 0 0 / 0 0 0 16 0 0 / 0 0 0 0 16 0 / 0 16 0 0 0 0 / 13 0 0 0 0 0 / 12 0 0 0 0 0 / 0 0 0 12 0 0 / 7 0 0 0 0 0"
    fruiting_bodies:
      bins: [absent, present]
      cases: "0 36 0 0 / 0 0 29 0 / 0 8 1 0 / 0 44 0 0 / 0 29 0 0 / 0 11 2 0 / 0 24 1 0 / 0 35 0 0 / 42 0 0 0 / 12 17 0 0 / 0 6 10 0 / 0 7 13 0 / 0 17 0 0 / 0 19 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 0 16 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 13 0 0 0 / 12 0 0 0 / 0 0 12 0 / 7 0 0 0"
    external_decay:
      bins: [absent, firm and dry, watery]
      cases: "0 36 0 0 0 / 0 26 3 0 0 / 0 9 0 0 0 / 0 44 0 0 0 / 0 29 0 0 0 / 0 1 12 0 0 / 0 22 3 0 0 / 0 0 35 0 0 / 0 32 0 10 0 / 0 23 6 0 0 / 0 0 16 0 0 / 0 20 0 0 0 / 0 17 0 0 0 / 0 19 0 0 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 0 16 0 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 16 0 0 0 / 0 0 16 0 0 / 13 0 0 0 0 / 12 0 0 0 0 / 0 12 0 0 0 / 7 0 0 0 0"
    mycelium:
      bins: [absent, present]
      cases: "0 36 0 0 / 0 29 0 0 / 0 9 0 0 / 0 44 0 0 / 0 29 0 0 / 0 13 0 0 / 0 25 0 0 / 0 35 0 0 / 0 42 0 0 / 0 29 0 0 / 0 16 0 0 / 0 20 0 0 / 0 17 0 0 / 0 19 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 11 5 0 / 13 0 0 0 / 12 0 0 0 / 0 12 0 0 / 7 0 0 0"
    internal_discoloration:
      bins: [black, brown, none]
      cases: "0 0 0 36 0 / 0 0 0 29 0 / 0 0 0 9 0 / 0 0 0 44 0 / 0 0 0 29 0 / 0 0 0 13 0 / 0 0 0 25 0 / 0 0 0 35 0 / 0 0 0 42 0 / 0 0 0 29 0 / 0 0 0 16 0 / 0 0 0 20 0 / 0 0 17 0 0 / 0 0 19 0 0 / 0 0 0 16 0 / 0 0 0 16 0 / 0 16 0 0 0 / 0 0 0 16 0 / 0 0 0 16 0 / 0 0 0 16 0 / 0 0 0 16 0 / 0 0 0 16 0 / 0 0 0 16 0 / 13 0 0 0 0 / 12 0 0 0 0 / 0 0 0 12 0 / 7 0 0 0 0"
    sclerotia:
      bins: [absent, present]
      cases: "0 36 0 0 / 0 29 0 0 / 0 9 0 0 / 0 44 0 0 / 0 29 0 0 / 0 13 0 0 / 0 25 0 0 / 0 35 0 0 / 0 42 0 0 / 0 29 0 0 / 0 16 0 0 / 0 20 0 0 / 0 17 0 0 / 0 19 0 0 / 0 16 0 0 / 0 16 0 0 / 0 0 16 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 13 0 0 0 / 12 0 0 0 / 0 12 0 0 / 7 0 0 0"
    fruit_pods:
      bins: [diseased, does not apply, few present, normal]
      cases: "0 0 0 0 36 0 / 0 0 0 0 29 0 / 0 0 0 0 9 0 / 0 0 0 0 44 0 / 0 0 0 0 29 0 / 0 13 0 0 0 0 / 0 2 0 0 23 0 / 0 35 0 0 0 0 / 42 0 0 0 0 0 / 12 0 17 0 0 0 / 0 10 0 0 6 0 / 0 20 0 0 0 0 / 0 0 0 0 17 0 / 0 0 0 0 19 0 / 0 0 0 0 16 0 / 0 0 0 0 16 0 / 0 0 0 0 16 0 / 0 0 0 0 16 0 / 0 0 0 0 16 0 / 0 0 0 0 16 0 / 0 0 0 0 16 0 / 0 9 0 0 7 0 / 0 0 16 0 0 0 / 13 0 0 0 0 0 / 0 0 0 12 0 0 / 0 12 0 0 0 0 / 0 0 7 0 0 0"
    fruit_spots:
      bins: [absent, brown with black specks, colored, does not apply]
      cases: "0 36 0 0 0 0 / 0 29 0 0 0 0 / 0 7 0 2 0 0 / 0 44 0 0 0 0 / 0 29 0 0 0 0 / 0 0 2 11 0 0 / 0 23 0 2 0 0 / 0 0 0 35 0 0 / 42 0 0 0 0 0 / 12 0 0 0 17 0 / 0 6 10 0 0 0 / 0 0 20 0 0 0 / 0 0 0 0 17 0 / 0 19 0 0 0 0 / 0 16 0 0 0 0 / 0 16 0 0 0 0 / 0 0 0 0 16 0 / 0 0 0 0 16 0 / 0 16 0 0 0 0 / 0 16 0 0 0 0 / 0 16 0 0 0 0 / 0 7 0 9 0 0 / 0 0 0 0 16 0 / 13 0 0 0 0 0 / 12 0 0 0 0 0 / 0 0 12 0 0 0 / 7 0 0 0 0 0"
    seed:
      bins: [abnormal, normal]
      cases: "0 0 36 0 / 0 0 29 0 / 0 0 9 0 / 0 0 44 0 / 0 7 22 0 / 0 2 11 0 / 0 0 25 0 / 0 0 35 0 / 42 0 0 0 / 12 0 17 0 / 0 8 8 0 / 0 13 7 0 / 0 0 17 0 / 0 0 19 0 / 0 0 16 0 / 0 8 8 0 / 0 0 16 0 / 0 0 16 0 / 0 16 0 0 / 0 0 16 0 / 0 0 16 0 / 0 16 0 0 / 0 0 16 0 / 13 0 0 0 / 0 12 0 0 / 0 9 3 0 / 7 0 0 0"
    mold_growth:
      bins: [absent, present]
      cases: "0 36 0 0 / 0 29 0 0 / 0 9 0 0 / 0 44 0 0 / 0 29 0 0 / 0 13 0 0 / 0 25 0 0 / 0 35 0 0 / 42 0 0 0 / 12 17 0 0 / 0 13 3 0 / 0 7 13 0 / 0 17 0 0 / 0 19 0 0 / 0 16 0 0 / 0 8 8 0 / 0 16 0 0 / 0 16 0 0 / 0 0 16 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 13 0 0 0 / 0 12 0 0 / 0 0 12 0 / 7 0 0 0"
    seed_discoloration:
      bins: [absent, present]
      cases: "0 36 0 0 / 0 29 0 0 / 0 9 0 0 / 0 44 0 0 / 0 22 7 0 / 0 12 1 0 / 0 25 0 0 / 0 35 0 0 / 42 0 0 0 / 12 17 0 0 / 0 10 6 0 / 0 20 0 0 / 0 17 0 0 / 0 19 0 0 / 0 16 0 0 / 0 8 8 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 0 16 0 / 0 16 0 0 / 13 0 0 0 / 12 0 0 0 / 0 0 12 0 / 7 0 0 0"
    seed_size:
      bins: [below normal, normal]
      cases: "0 0 36 0 / 0 0 29 0 / 0 0 9 0 / 0 0 44 0 / 0 0 29 0 / 0 1 12 0 / 0 0 25 0 / 0 0 35 0 / 42 0 0 0 / 12 0 17 0 / 0 5 11 0 / 0 13 7 0 / 0 0 17 0 / 0 0 19 0 / 0 0 16 0 / 0 6 10 0 / 0 0 16 0 / 0 0 16 0 / 0 0 16 0 / 0 0 16 0 / 0 0 16 0 / 0 0 16 0 / 0 0 16 0 / 13 0 0 0 / 0 12 0 0 / 0 12 0 0 / 7 0 0 0"
    shriveling:
      bins: [absent, present]
      cases: "0 36 0 0 / 0 29 0 0 / 0 9 0 0 / 0 44 0 0 / 0 29 0 0 / 0 12 1 0 / 0 25 0 0 / 0 35 0 0 / 42 0 0 0 / 12 17 0 0 / 0 10 6 0 / 0 7 13 0 / 0 17 0 0 / 0 19 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 0 16 0 0 / 13 0 0 0 / 12 0 0 0 / 0 0 12 0 / 7 0 0 0"
    roots:
      bins: [galls or cysts, normal, rotted]
      cases: "0 0 36 0 0 / 0 0 29 0 0 / 0 0 9 0 0 / 0 0 44 0 0 / 0 0 29 0 0 / 0 0 13 0 0 / 0 0 25 0 0 / 0 0 35 0 0 / 0 0 0 42 0 / 0 0 17 12 0 / 0 0 16 0 0 / 0 0 20 0 0 / 0 0 17 0 0 / 0 0 19 0 0 / 0 0 16 0 0 / 0 1 9 6 0 / 0 0 16 0 0 / 0 0 16 0 0 / 0 0 16 0 0 / 0 0 16 0 0 / 0 0 16 0 0 / 0 0 16 0 0 / 0 0 15 1 0 / 13 0 0 0 0 / 0 12 0 0 0 / 12 0 0 0 0 / 0 0 0 7 0"
