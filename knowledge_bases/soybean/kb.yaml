format: 2
decision: disease
resolve: score
default: frog-eye leaf spot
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
  "2,4-D injury": {cases: 13, unmatched: 0, base: -2.04}
  alternaria leaf spot: {cases: 73, unmatched: 0, base: -1.44}
  anthracnose: {cases: 36, unmatched: 0, base: -0.85}
  bacterial blight: {cases: 16, unmatched: 0, base: -1.88}
  bacterial pustule: {cases: 16, unmatched: 0, base: -1.73}
  brown spot: {cases: 74, unmatched: 0, base: -0.93}
  brown stem rot: {cases: 36, unmatched: 0, base: -2.31}
  charcoal rot: {cases: 16, unmatched: 0, base: -2.6}
  cyst nematode: {cases: 12, unmatched: 0, base: -2.49}
  diaporthe pod and stem blight: {cases: 12, unmatched: 0, base: -2.01}
  diaporthe stem canker: {cases: 16, unmatched: 0, base: -1.52}
  downy mildew: {cases: 16, unmatched: 0, base: -2.23}
  frog-eye leaf spot: {cases: 73, unmatched: 1}
  herbicide injury: {cases: 7, unmatched: 0, base: -2.56}
  phyllosticta leaf spot: {cases: 16, unmatched: 0, base: -2.03}
  phytophthora rot: {cases: 71, unmatched: 0, base: -0.83}
  powdery mildew: {cases: 16, unmatched: 0, base: -1.66}
  purple seed stain: {cases: 16, unmatched: 0, base: -0.84}
  rhizoctonia root rot: {cases: 16, unmatched: 0, base: -2.03}
rules:
  - id: R1
    if: {leaf_malformation: present, fruit_pods: {missing: true}}
    then: {disease: "2,4-D injury"}
    weight: 6.84
    support: 13
    confidence: 1
    coverage: 1
    fingerprint: e2de9d82
  - id: R2
    if:
      month: {not: [June, May]}
      precipitation: {not: below normal}
      plant_growth: normal
      leaf_spot_size: above 1/8 inch
      canker_lesion: [does not apply, tan]
      mold_growth: absent
    then: {disease: alternaria leaf spot}
    weight: 4.82
    support: 73
    confidence: 0.722772
    coverage: 1
    fingerprint: e486b97b
  - id: R3
    if: {temperature: above normal, leaf_spot_margin: water-soaked, leaf_malformation: absent, stem: normal}
    then: {disease: alternaria leaf spot}
    weight: 2.71
    support: 43
    confidence: 0.671875
    coverage: 0.589041
    fingerprint: "388c1e34"
  - id: R4
    if:
      leaf_spot_margin: does not apply
      canker_lesion: [brown, dark brown or black]
      fruit_spots: {not: does not apply}
    then: {disease: anthracnose}
    weight: 5.4
    support: 36
    confidence: 1
    coverage: 1
    fingerprint: "75cfc05f"
  - id: R5
    if:
      leaf_spot_margin: water-soaked
      leaf_spot_size: below 1/8 inch
      canker_lesion: does not apply
      seed_size: normal
    then: {disease: bacterial blight}
    weight: 4.05
    support: 16
    confidence: 0.941176
    coverage: 1
    fingerprint: "33847f68"
  - id: R6
    if: {leaf_spot_size: below 1/8 inch, mold_growth: absent, roots: normal}
    then: {disease: bacterial blight}
    weight: 3.8
    support: 16
    confidence: 0.64
    coverage: 1
    fingerprint: "54cfcc7a"
  - id: R7
    if: {leaf_spot_margin: not water-soaked, fruit_pods: normal}
    then: {disease: bacterial pustule}
    weight: 5.52
    support: 13
    confidence: 1
    coverage: 0.8125
    fingerprint: "1bf64919"
  - id: R8
    if: {leaf_spot_size: below 1/8 inch, mold_growth: present}
    then: {disease: bacterial pustule}
    weight: 4.3
    support: 8
    confidence: 1
    coverage: 0.5
    fingerprint: "7942b906"
  - id: R9
    if: {leaf_spot_size: below 1/8 inch, roots: {not: normal}}
    then: {disease: bacterial pustule}
    weight: 4.12
    support: 7
    confidence: 1
    coverage: 0.4375
    fingerprint: ab7fbd59
  - id: R10
    if: {leaf_spot_margin: water-soaked, fruiting_bodies: present, fruit_pods: normal}
    then: {disease: brown spot}
    weight: 5.1
    support: 30
    confidence: 1
    coverage: 0.405405
    fingerprint: "7a109e22"
  - id: R11
    if:
      month: {not: [August, October, September]}
      precipitation: {not: below normal}
      leaf_spot_size: above 1/8 inch
      leaf_malformation: absent
      mold_growth: absent
    then: {disease: brown spot}
    weight: 4.42
    support: 62
    confidence: 0.78481
    coverage: 0.837838
    fingerprint: cd4ab40d
  - id: R12
    if: {internal_discoloration: brown}
    then: {disease: brown stem rot}
    weight: 8.14
    support: 36
    confidence: 1
    coverage: 1
    fingerprint: "356e3528"
  - id: R13
    if: {sclerotia: present}
    then: {disease: charcoal rot}
    weight: 7.02
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: "09e27b27"
  - id: R14
    if: {fruit_pods: few present}
    then: {disease: cyst nematode}
    weight: 6.73
    support: 12
    confidence: 1
    coverage: 1
    fingerprint: "9ac5dfe7"
  - id: R15
    if: {hail: {missing: true}, shriveling: present}
    then: {disease: diaporthe pod and stem blight}
    weight: 6.5
    support: 12
    confidence: 1
    coverage: 1
    fingerprint: a72dec7f
  - id: R16
    if: {leaf_spot_halo: absent, fruiting_bodies: present, fruit_pods: normal}
    then: {disease: diaporthe stem canker}
    weight: 5.7
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: "053f79c9"
  - id: R17
    if: {leaf_mildew: lower surface}
    then: {disease: downy mildew}
    weight: 7.22
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: cc84bca5
  - id: R18
    if: {leaf_spot_halo: no yellow halos, leaf_spot_size: above 1/8 inch, fruit_pods: diseased}
    then: {disease: frog-eye leaf spot}
    weight: 4.53
    support: 50
    confidence: 1
    coverage: 0.684932
    fingerprint: "31685a3b"
  - id: R19
    if: {severity: {not: severe}, leaf_spot_size: above 1/8 inch, external_decay: firm and dry}
    then: {disease: frog-eye leaf spot}
    weight: 3.58
    support: 50
    confidence: 1
    coverage: 0.684932
    fingerprint: e63d98f3
  - id: R20
    if: {temperature: below normal, internal_discoloration: {missing: true}}
    then: {disease: herbicide injury}
    weight: 6.22
    support: 7
    confidence: 1
    coverage: 1
    fingerprint: "7a0dceae"
  - id: R21
    if:
      month: [July, June, May]
      precipitation: {not: above normal}
      leaf_spot_size: above 1/8 inch
      canker_lesion: does not apply
    then: {disease: phyllosticta leaf spot}
    weight: 4.37
    support: 15
    confidence: 0.75
    coverage: 0.9375
    fingerprint: "51b2ea0c"
  - id: R22
    if: {precipitation: below normal, leaf_spot_size: above 1/8 inch, internal_discoloration: none}
    then: {disease: phyllosticta leaf spot}
    weight: 4.15
    support: 8
    confidence: 1
    coverage: 0.5
    fingerprint: "4d305cd4"
  - id: R23
    if: {leaf_malformation: present, leaf_mildew: absent}
    then: {disease: phyllosticta leaf spot}
    weight: 3.54
    support: 8
    confidence: 0.727273
    coverage: 0.5
    fingerprint: "0e4c5016"
  - id: R24
    if: {canker_lesion: dark brown or black, fruit_pods: [does not apply, {missing: true}]}
    then: {disease: phytophthora rot}
    weight: 6.74
    support: 71
    confidence: 1
    coverage: 1
    fingerprint: "963b0918"
  - id: R25
    if: {leaf_mildew: upper surface}
    then: {disease: powdery mildew}
    weight: 6.94
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: f3a6c0d8
  - id: R26
    if: {severity: minor, canker_lesion: tan}
    then: {disease: purple seed stain}
    weight: 5.53
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: "9c545d55"
  - id: R27
    if: {canker_lesion: brown, fruit_pods: does not apply}
    then: {disease: rhizoctonia root rot}
    weight: 7.18
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: f780cc92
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
    content: c161e32f32246aeb3b48f1b1
    values: G6nhdELKOtK2_d8m6_QfeSg76LOufZUERyzyztqnxQac2ZuNeyC6dXDunm0hLlHqytRLGFZ8ZGz_lc5bJ9XVyd_sdtDgjosq99fMBhWnVTaci98gqdEYR-LdLJzntUmLzovAROKbdd2h1eRjD3G8_IMEzDvCWTMzGuWJy_G-05LLlMn0li6ulP4xetAtDejrooftKtLIw8TyD6xcWQrJb4SYxzOlDgpD240ryyVHGr3hNqpEc8I37sp9eq-_tB7G9p85m-jtKIPZmbrdfTlIXvkPPff_nMiDgiOLiB_eu4UXzGNT83PRa6NE8ud25GugX0d9UCrC6t7Mgc8-CWnaYyMhBk1tdrVLqmPB_MzyaiMS0oYooRafdeT4XPmyK-Y5JLL-ZwAraV-H72oYqchAxie25s4Evz8SUTPf2AkIoL09O1Gq-FyegrrFFipT6IkMGjQJ1eWmGKHsMuijAZqDWDMeFcbrH-DmV0IR3z4rypQsE1-4v7aIL-7ZxxwAxhVhwZ9dla5Bbbrc_xH2bQeCziqgoMCpmXvqjLOtBkC7MF-d2ZXXWshw5sA9hsjLcLx0JX5ELYCp9oMt6CKkp_46y5HWsDSm49p5rpiwkIAJyWqyDVcfI4jIvBBnW0Q7leZ_mfIAyU6aHYCyM7IcfK863ZqJ2IqoNWzcdh-rF0Cduk_TzbOCRUxGgp7aB-yXJ_cUTLi4jg4OzJ-wwsKgFQkBaIyQdpI43UqfC2GEEVtLR-L98yj6q7ZE
    rules: e2de9d82iKoa00sSod3S e486b97bASFi004-B9wYOWHNX59kp39a 388c1e34U8OU03b2YE9hMdznqW 75cfc05fX_dt002DKgTuyeE 33847f68lcRz00UROJv0zeqBAO 54cfcc7aVHJu00Jv0pZVJcF 1bf64919wzIo01Cx25kg 7942b906_f8C04hAM8RE ab7fbd59KqVu05hAMD7c 7a109e22eV2005lFdugGC2F cd4ab40d5DTS01-KEvGNaxovGUyoP 356e3528oZw000Buf 09e27b275ooR00C1V 9ac5dfe7NQTl00ZXA a72dec7f4A-Z005U5bzO 053f79c9F6Q8000LylcMzgp cc84bca5aymI00lOY 31685a3ba6G502ajmaMoPbr e63d98f3oTgD02ChTaMoHXZ 7a0dceaelSAj00jdJItl 51b2ea0c7PlZ00l6MvwJQwUTYJ 4d305cd4vo-y043FEQwUTwG 0e4c5016phbf04zyAT-4 963b0918QiaB00d1Z_z2 f3a6c0d8ZApa00rrN 9c545d55pAOg00M4MMXC f780cc92t9_A004puJpp
    last: 27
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
