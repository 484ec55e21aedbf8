format: 2
decision: disease
resolve: score
default: purple seed stain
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
  "2,4-D injury": {cases: 13, unmatched: 0, base: -1.64}
  alternaria leaf spot: {cases: 73, unmatched: 0, base: -1.51}
  anthracnose: {cases: 36, unmatched: 0, base: -0.57}
  bacterial blight: {cases: 16, unmatched: 0, base: -1.34}
  bacterial pustule: {cases: 16, unmatched: 0, base: -0.14}
  brown spot: {cases: 74, unmatched: 0, base: -0.42}
  brown stem rot: {cases: 36, unmatched: 0, base: -0.03}
  charcoal rot: {cases: 16, unmatched: 0, base: -0.96}
  cyst nematode: {cases: 12, unmatched: 0, base: -1.04}
  diaporthe pod and stem blight: {cases: 12, unmatched: 0, base: -0.84}
  diaporthe stem canker: {cases: 16, unmatched: 0, base: -1.88}
  downy mildew: {cases: 16, unmatched: 0, base: -0.65}
  frog-eye leaf spot: {cases: 73, unmatched: 0, base: -0.24}
  herbicide injury: {cases: 7, unmatched: 0, base: -1.2}
  phyllosticta leaf spot: {cases: 16, unmatched: 0, base: -1.54}
  phytophthora rot: {cases: 71, unmatched: 0, base: -0.96}
  powdery mildew: {cases: 16, unmatched: 0, base: -0.3}
  purple seed stain: {cases: 16, unmatched: 0}
  rhizoctonia root rot: {cases: 16, unmatched: 0, base: -2.41}
rules:
  - id: R1
    if: {fruit_pods: {missing: true}}
    then: {disease: "2,4-D injury"}
    weight: 2.06
    support: 13
    confidence: 0.19403
    coverage: 1
    fingerprint: f963e0d2
  - id: R2
    if: {plant_growth: {missing: true}}
    then: {disease: "2,4-D injury"}
    weight: 1.72
    support: 13
    confidence: 1
    coverage: 1
    fingerprint: "92e5737e"
  - id: R3
    if: {stem: {missing: true}}
    then: {disease: "2,4-D injury"}
    weight: 1.68
    support: 13
    confidence: 1
    coverage: 1
    fingerprint: "919d9cc0"
  - id: R4
    if: {crop_history: {missing: true}}
    then: {disease: "2,4-D injury"}
    weight: 1.41
    support: 13
    confidence: 1
    coverage: 1
    fingerprint: "3016329e"
  - id: R5
    if: {lodging: {missing: true}, roots: [normal, {missing: true}]}
    then: {disease: "2,4-D injury"}
    weight: 1.26
    support: 13
    confidence: 0.52
    coverage: 1
    fingerprint: b5bae57b
  - id: R6
    if: {fruit_spots: {missing: true}}
    then: {disease: "2,4-D injury"}
    weight: 1.2
    support: 13
    confidence: 0.151163
    coverage: 1
    fingerprint: "0ac2f222"
  - id: R7
    if:
      month: {not: [April, June, May]}
      precipitation: {not: below normal}
      leaf_spot_size: above 1/8 inch
      leaf_mildew: [absent, {missing: true}]
      stem: normal
    then: {disease: alternaria leaf spot}
    weight: 2.01
    support: 73
    confidence: 0.722772
    coverage: 1
    fingerprint: fa36fc30
  - id: R8
    if:
      month: {not: July}
      plant_growth: [normal, {missing: true}]
      leaf_spot_halo: no yellow halos
      leaf_malformation: [absent, {missing: true}]
      canker_lesion: does not apply
    then: {disease: alternaria leaf spot}
    weight: 1.75
    support: 71
    confidence: 0.546154
    coverage: 0.972603
    fingerprint: "3e7ca85b"
  - id: R9
    if:
      leaf_spot_margin: water-soaked
      leaf_shredding: absent
      fruit_spots: [absent, does not apply, {missing: true}]
      mold_growth: [absent, {missing: true}]
    then: {disease: alternaria leaf spot}
    weight: 1.38
    support: 64
    confidence: 0.438356
    coverage: 0.876712
    fingerprint: "078285af"
  - id: R10
    if: {leaf_spot_size: above 1/8 inch, canker_lesion: {not: tan}}
    then: {disease: alternaria leaf spot}
    weight: 1.12
    support: 73
    confidence: 0.293173
    coverage: 1
    fingerprint: "30a1c8a1"
  - id: R11
    if:
      month: {not: June}
      precipitation: [above normal, {missing: true}]
      hail: "yes"
      stem_cankers: [absent, {missing: true}]
    then: {disease: alternaria leaf spot}
    weight: 1.07
    support: 64
    confidence: 0.587156
    coverage: 0.876712
    fingerprint: "215a4ab0"
  - id: R12
    if: {temperature: {not: normal}, germination: {not: "80-89%"}, plant_growth: normal}
    then: {disease: alternaria leaf spot}
    weight: 0.92
    support: 29
    confidence: 0.367089
    coverage: 0.39726
    fingerprint: "5fd47053"
  - id: R13
    if: {fruit_pods: normal, seed_discoloration: [present, {missing: true}]}
    then: {disease: alternaria leaf spot}
    weight: 0.78
    support: 7
    confidence: 0.269231
    coverage: 0.0958904
    fingerprint: b7dfbce6
  - id: R14
    if: {month: {not: July}, precipitation: above normal, severity: minor}
    then: {disease: alternaria leaf spot}
    weight: 0.77
    support: 40
    confidence: 0.421053
    coverage: 0.547945
    fingerprint: dfd05fe7
  - id: R15
    if: {month: {not: [August, June]}, leaf_spot_halo: no yellow halos}
    then: {disease: alternaria leaf spot}
    weight: 0.74
    support: 57
    confidence: 0.322034
    coverage: 0.780822
    fingerprint: "0e7022df"
  - id: R16
    if: {leaf_mildew: absent, fruit_spots: absent}
    then: {disease: alternaria leaf spot}
    weight: 0.7
    support: 73
    confidence: 0.294355
    coverage: 1
    fingerprint: "8d0d59ea"
  - id: R17
    if: {severity: {missing: false}, fruit_spots: brown with black specks}
    then: {disease: anthracnose}
    weight: 1.42
    support: 30
    confidence: 0.9375
    coverage: 0.833333
    fingerprint: "120deb33"
  - id: R18
    if: {leaf_spot_halo: {not: no yellow halos}, stem_cankers: [above second node, above soil]}
    then: {disease: anthracnose}
    weight: 1.33
    support: 36
    confidence: 0.5
    coverage: 1
    fingerprint: "8fe092c8"
  - id: R19
    if: {lodging: "yes", shriveling: present}
    then: {disease: anthracnose}
    weight: 1.26
    support: 19
    confidence: 0.95
    coverage: 0.527778
    fingerprint: c689d1d7
  - id: R20
    if:
      leaf_spot_margin: [does not apply, not water-soaked, {missing: true}]
      canker_lesion: {not: does not apply}
      fruit_spots: {not: does not apply}
    then: {disease: anthracnose}
    weight: 1.04
    support: 36
    confidence: 0.818182
    coverage: 1
    fingerprint: aa736908
  - id: R21
    if:
      leaf_mildew: {missing: false}
      stem: abnormal
      internal_discoloration: none
      fruit_pods: {not: does not apply}
    then: {disease: anthracnose}
    weight: 1.01
    support: 36
    confidence: 0.257143
    coverage: 1
    fingerprint: e892ab66
  - id: R22
    if: {precipitation: above normal, leaf_spot_size: does not apply}
    then: {disease: anthracnose}
    weight: 0.95
    support: 36
    confidence: 0.378947
    coverage: 1
    fingerprint: "778f0714"
  - id: R23
    if: {fruit_pods: [diseased, {missing: true}]}
    then: {disease: anthracnose}
    weight: 0.89
    support: 30
    confidence: 0.178571
    coverage: 0.833333
    fingerprint: "09b7a2be"
  - id: R24
    if: {external_decay: {not: absent}, fruit_spots: [absent, brown with black specks, {missing: true}]}
    then: {disease: anthracnose}
    weight: 0.88
    support: 16
    confidence: 0.5
    coverage: 0.444444
    fingerprint: "1375092f"
  - id: R25
    if: {leaf_spot_halo: [absent, {missing: true}]}
    then: {disease: anthracnose}
    weight: 0.84
    support: 36
    confidence: 0.145161
    coverage: 1
    fingerprint: "25f876e3"
  - id: R26
    if: {canker_lesion: dark brown or black}
    then: {disease: anthracnose}
    weight: 0.8
    support: 26
    confidence: 0.185714
    coverage: 0.722222
    fingerprint: "5b7d197f"
  - id: R27
    if:
      leaf_spot_margin: [does not apply, water-soaked, {missing: true}]
      leaf_spot_size: below 1/8 inch
      canker_lesion: {not: tan}
    then: {disease: bacterial blight}
    weight: 2.88
    support: 16
    confidence: 0.842105
    coverage: 1
    fingerprint: fa03293c
  - id: R28
    if:
      leaf_spot_margin: water-soaked
      leaf_spot_size: [below 1/8 inch, does not apply, {missing: true}]
      seed_discoloration: absent
      roots: {not: rotted}
    then: {disease: bacterial blight}
    weight: 1.86
    support: 16
    confidence: 0.941176
    coverage: 1
    fingerprint: "5bc49487"
  - id: R29
    if: {leaf_spot_halo: {not: absent}, leaf_spot_size: {not: above 1/8 inch}}
    then: {disease: bacterial blight}
    weight: 1.42
    support: 16
    confidence: 0.390244
    coverage: 1
    fingerprint: e970a9c1
  - id: R30
    if: {leaf_mildew: absent, canker_lesion: does not apply, seed_size: normal}
    then: {disease: bacterial blight}
    weight: 1.14
    support: 16
    confidence: 0.0772947
    coverage: 1
    fingerprint: c4c42960
  - id: R31
    if: {stem: normal, seed: normal}
    then: {disease: bacterial blight}
    weight: 1.07
    support: 16
    confidence: 0.0855615
    coverage: 1
    fingerprint: bc222af5
  - id: R32
    if: {leaf_spot_size: below 1/8 inch, canker_lesion: {not: tan}}
    then: {disease: bacterial pustule}
    weight: 2.09
    support: 16
    confidence: 0.5
    coverage: 1
    fingerprint: e8d75b94
  - id: R33
    if: {fruit_spots: absent, roots: {not: normal}}
    then: {disease: bacterial pustule}
    weight: 1.42
    support: 7
    confidence: 1
    coverage: 0.4375
    fingerprint: "56767e20"
  - id: R34
    if: {leaf_spot_margin: not water-soaked}
    then: {disease: bacterial pustule}
    weight: 1.32
    support: 13
    confidence: 0.764706
    coverage: 0.8125
    fingerprint: c6eaea60
  - id: R35
    if: {fruiting_bodies: absent, mold_growth: present}
    then: {disease: bacterial pustule}
    weight: 1.17
    support: 8
    confidence: 0.296296
    coverage: 0.5
    fingerprint: f0ddf1cb
  - id: R36
    if:
      leaf_spot_margin: [does not apply, not water-soaked, {missing: true}]
      stem: normal
      sclerotia: absent
    then: {disease: bacterial pustule}
    weight: 1.09
    support: 13
    confidence: 0.371429
    coverage: 0.8125
    fingerprint: "1de0873f"
  - id: R37
    if: {stem: normal}
    then: {disease: bacterial pustule}
    weight: 1.09
    support: 16
    confidence: 0.0666667
    coverage: 1
    fingerprint: "361f7e0d"
  - id: R38
    if: {leaf_spot_halo: yellow halos}
    then: {disease: bacterial pustule}
    weight: 0.82
    support: 12
    confidence: 0.413793
    coverage: 0.75
    fingerprint: "3dc7ea4a"
  - id: R39
    if: {fruiting_bodies: present, fruit_pods: normal}
    then: {disease: brown spot}
    weight: 1.65
    support: 30
    confidence: 0.652174
    coverage: 0.405405
    fingerprint: a42456a1
  - id: R40
    if:
      month: {not: [October, September]}
      precipitation: [above normal, normal, {missing: true}]
      leaf_spot_size: above 1/8 inch
      leaf_malformation: [absent, {missing: true}]
      fruit_pods: normal
      seed: [normal, {missing: true}]
    then: {disease: brown spot}
    weight: 1.48
    support: 69
    confidence: 0.657143
    coverage: 0.932432
    fingerprint: "73a1db03"
  - id: R41
    if: {month: [April, June, May], leaf_spot_margin: [water-soaked, {missing: true}], stem_cankers: absent}
    then: {disease: brown spot}
    weight: 1.46
    support: 41
    confidence: 0.630769
    coverage: 0.554054
    fingerprint: "80abf39a"
  - id: R42
    if: {leaf_spot_halo: no yellow halos, internal_discoloration: {not: brown}}
    then: {disease: brown spot}
    weight: 1.29
    support: 74
    confidence: 0.281369
    coverage: 1
    fingerprint: "224fffc9"
  - id: R43
    if: {leaf_spot_margin: {not: does not apply}, stem_cankers: {not: absent}}
    then: {disease: brown spot}
    weight: 1.22
    support: 28
    confidence: 0.345679
    coverage: 0.378378
    fingerprint: "3d638f22"
  - id: R44
    if:
      month: {not: August}
      severity: [potentially severe, severe, {missing: true}]
      leaf_spot_halo: no yellow halos
      seed: {missing: false}
    then: {disease: brown spot}
    weight: 1.13
    support: 59
    confidence: 0.541284
    coverage: 0.797297
    fingerprint: af1cf3a2
  - id: R45
    if: {area_damaged: {not: scattered}, leaf_spot_size: above 1/8 inch, leaf_mildew: {not: lower surface}}
    then: {disease: brown spot}
    weight: 0.99
    support: 69
    confidence: 0.350254
    coverage: 0.932432
    fingerprint: "8d781232"
  - id: R46
    if:
      month: {not: July}
      temperature: {not: above normal}
      leaf_spot_margin: water-soaked
      leaf_mildew: {not: lower surface}
      fruit_spots: [absent, {missing: true}]
    then: {disease: brown spot}
    weight: 0.78
    support: 53
    confidence: 0.481818
    coverage: 0.716216
    fingerprint: "017325d2"
  - id: R47
    if: {hail: ["yes", {missing: true}], leaf_shredding: present}
    then: {disease: brown spot}
    weight: 0.72
    support: 35
    confidence: 0.603448
    coverage: 0.472973
    fingerprint: "711467a7"
  - id: R48
    if: {canker_lesion: {not: does not apply}, fruit_spots: absent}
    then: {disease: brown spot}
    weight: 0.65
    support: 29
    confidence: 0.644444
    coverage: 0.391892
    fingerprint: "3dec68b4"
  - id: R49
    if: {seed_treatment: {not: fungicide}, leaf_spot_margin: water-soaked, lodging: "yes"}
    then: {disease: brown spot}
    weight: 0.64
    support: 61
    confidence: 0.358824
    coverage: 0.824324
    fingerprint: "89732456"
  - id: R50
    if: {internal_discoloration: brown}
    then: {disease: brown stem rot}
    weight: 3.77
    support: 36
    confidence: 1
    coverage: 1
    fingerprint: "356e3528"
  - id: R51
    if: {precipitation: {not: above normal}, stem: abnormal, fruit_spots: {not: brown with black specks}}
    then: {disease: brown stem rot}
    weight: 1.1
    support: 36
    confidence: 0.610169
    coverage: 1
    fingerprint: d1d80663
  - id: R52
    if: {stem_cankers: absent, fruit_spots: does not apply}
    then: {disease: brown stem rot}
    weight: 1.06
    support: 17
    confidence: 0.515152
    coverage: 0.472222
    fingerprint: "55fb4661"
  - id: R53
    if: {leaf_spot_halo: {not: yellow halos}, fruiting_bodies: {missing: false}}
    then: {disease: brown stem rot}
    weight: 0.97
    support: 36
    confidence: 0.0849057
    coverage: 1
    fingerprint: fa724d61
  - id: R54
    if: {precipitation: below normal, sclerotia: absent}
    then: {disease: brown stem rot}
    weight: 0.96
    support: 28
    confidence: 0.636364
    coverage: 0.777778
    fingerprint: "402871e0"
  - id: R55
    if: {internal_discoloration: black}
    then: {disease: charcoal rot}
    weight: 2.52
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: d8976698
  - id: R56
    if: {sclerotia: present}
    then: {disease: charcoal rot}
    weight: 1.84
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: "09e27b27"
  - id: R57
    if: {stem_cankers: absent, fruit_spots: does not apply}
    then: {disease: charcoal rot}
    weight: 1.78
    support: 16
    confidence: 0.484848
    coverage: 1
    fingerprint: "40eea76b"
  - id: R58
    if: {sclerotia: [present, {missing: true}]}
    then: {disease: charcoal rot}
    weight: 1.66
    support: 16
    confidence: 0.333333
    coverage: 1
    fingerprint: "4c363c3d"
  - id: R59
    if: {leaf_spot_halo: absent, canker_lesion: tan}
    then: {disease: charcoal rot}
    weight: 1.48
    support: 16
    confidence: 0.470588
    coverage: 1
    fingerprint: c7305507
  - id: R60
    if: {stem_cankers: {missing: true}, seed_size: {missing: false}}
    then: {disease: cyst nematode}
    weight: 1.6
    support: 12
    confidence: 1
    coverage: 1
    fingerprint: "18b24170"
  - id: R61
    if: {leaf_spot_size: {missing: true}}
    then: {disease: cyst nematode}
    weight: 1.5
    support: 12
    confidence: 0.181818
    coverage: 1
    fingerprint: a4368518
  - id: R62
    if: {lodging: {missing: true}, mold_growth: absent}
    then: {disease: cyst nematode}
    weight: 1.48
    support: 12
    confidence: 1
    coverage: 1
    fingerprint: f27c78eb
  - id: R63
    if: {fruit_pods: few present}
    then: {disease: cyst nematode}
    weight: 1.43
    support: 12
    confidence: 1
    coverage: 1
    fingerprint: "9ac5dfe7"
  - id: R64
    if: {internal_discoloration: {missing: true}}
    then: {disease: cyst nematode}
    weight: 1.17
    support: 12
    confidence: 0.375
    coverage: 1
    fingerprint: "93b41334"
  - id: R65
    if: {shriveling: {missing: true}}
    then: {disease: cyst nematode}
    weight: 1.03
    support: 12
    confidence: 0.139535
    coverage: 1
    fingerprint: "273e5847"
  - id: R66
    if: {stem: {missing: false}, roots: {missing: true}}
    then: {disease: diaporthe pod and stem blight}
    weight: 1.96
    support: 12
    confidence: 1
    coverage: 1
    fingerprint: "92e478ae"
  - id: R67
    if: {leaf_shredding: [present, {missing: true}], fruit_pods: diseased}
    then: {disease: diaporthe pod and stem blight}
    weight: 1.8
    support: 12
    confidence: 1
    coverage: 1
    fingerprint: "2f0303b1"
  - id: R68
    if: {fruiting_bodies: present}
    then: {disease: diaporthe pod and stem blight}
    weight: 1.36
    support: 12
    confidence: 0.142857
    coverage: 1
    fingerprint: "947e3b38"
  - id: R69
    if: {seed_discoloration: present}
    then: {disease: diaporthe pod and stem blight}
    weight: 1.23
    support: 12
    confidence: 0.24
    coverage: 1
    fingerprint: "94afbbbe"
  - id: R70
    if: {leaf_spot_halo: {missing: true}}
    then: {disease: diaporthe pod and stem blight}
    weight: 1.2
    support: 12
    confidence: 0.181818
    coverage: 1
    fingerprint: "57a10fcf"
  - id: R71
    if: {shriveling: [present, {missing: true}]}
    then: {disease: diaporthe pod and stem blight}
    weight: 1.09
    support: 12
    confidence: 0.101695
    coverage: 1
    fingerprint: d8111db7
  - id: R72
    if: {internal_discoloration: none, fruit_pods: {not: does not apply}, fruit_spots: does not apply}
    then: {disease: diaporthe stem canker}
    weight: 2.22
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: deae76e7
  - id: R73
    if: {stem_cankers: [above second node, above soil], fruit_pods: {not: diseased}}
    then: {disease: diaporthe stem canker}
    weight: 1.53
    support: 16
    confidence: 0.258065
    coverage: 1
    fingerprint: "1ca76371"
  - id: R74
    if: {fruiting_bodies: [present, {missing: true}], shriveling: {missing: false}}
    then: {disease: diaporthe stem canker}
    weight: 1.52
    support: 16
    confidence: 0.190476
    coverage: 1
    fingerprint: "4e04049a"
  - id: R75
    if: {leaf_spot_halo: {not: no yellow halos}, fruiting_bodies: present}
    then: {disease: diaporthe stem canker}
    weight: 1.45
    support: 16
    confidence: 0.410256
    coverage: 1
    fingerprint: "8347b8cc"
  - id: R76
    if:
      canker_lesion: {not: dark brown or black}
      external_decay: firm and dry
      seed: [normal, {missing: true}]
    then: {disease: diaporthe stem canker}
    weight: 1.36
    support: 16
    confidence: 0.340426
    coverage: 1
    fingerprint: "5bb0990f"
  - id: R77
    if: {leaf_spot_margin: [does not apply, {missing: true}], fruit_pods: [normal, {missing: true}]}
    then: {disease: diaporthe stem canker}
    weight: 1.24
    support: 16
    confidence: 0.102564
    coverage: 1
    fingerprint: "580f5e86"
  - id: R78
    if: {plant_growth: abnormal}
    then: {disease: diaporthe stem canker}
    weight: 1.07
    support: 16
    confidence: 0.0860215
    coverage: 1
    fingerprint: "01ba9c6d"
  - id: R79
    if: {leaf_mildew: lower surface}
    then: {disease: downy mildew}
    weight: 2.64
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: cc84bca5
  - id: R80
    if: {leaf_spot_margin: water-soaked, leaf_mildew: [lower surface, upper surface, {missing: true}]}
    then: {disease: downy mildew}
    weight: 2.03
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: d451c915
  - id: R81
    if: {leaf_spot_size: {not: does not apply}, mold_growth: present}
    then: {disease: downy mildew}
    weight: 1.93
    support: 16
    confidence: 0.666667
    coverage: 1
    fingerprint: "72be7490"
  - id: R82
    if: {fruit_spots: absent, seed: [abnormal, {missing: true}], seed_discoloration: absent}
    then: {disease: downy mildew}
    weight: 1.63
    support: 16
    confidence: 0.888889
    coverage: 1
    fingerprint: "49962c9b"
  - id: R83
    if: {canker_lesion: does not apply}
    then: {disease: downy mildew}
    weight: 1.05
    support: 16
    confidence: 0.0622568
    coverage: 1
    fingerprint: ef9f99ee
  - id: R84
    if: {leaf_spot_margin: water-soaked, external_decay: [firm and dry, {missing: true}]}
    then: {disease: frog-eye leaf spot}
    weight: 1.48
    support: 50
    confidence: 0.943396
    coverage: 0.684932
    fingerprint: "464e9e68"
  - id: R85
    if:
      leaf_spot_halo: no yellow halos
      leaf_spot_size: [above 1/8 inch, does not apply, {missing: true}]
      leaf_shredding: [absent, {missing: true}]
      leaf_malformation: [absent, {missing: true}]
      canker_lesion: {not: tan}
      fruiting_bodies: [absent, {missing: true}]
      seed: [normal, {missing: true}]
    then: {disease: frog-eye leaf spot}
    weight: 1.43
    support: 70
    confidence: 0.457516
    coverage: 0.958904
    fingerprint: b0ca2964
  - id: R86
    if: {canker_lesion: dark brown or black, fruit_pods: {not: normal}}
    then: {disease: frog-eye leaf spot}
    weight: 1.23
    support: 43
    confidence: 0.511905
    coverage: 0.589041
    fingerprint: b617d88a
  - id: R87
    if: {month: {not: [April, June, May]}, leaf_spot_size: above 1/8 inch, leaf_mildew: absent}
    then: {disease: frog-eye leaf spot}
    weight: 1.21
    support: 73
    confidence: 0.392473
    coverage: 1
    fingerprint: c8044210
  - id: R88
    if: {leaf_spot_halo: [no yellow halos, {missing: true}], leaf_shredding: absent}
    then: {disease: frog-eye leaf spot}
    weight: 1.18
    support: 73
    confidence: 0.337963
    coverage: 1
    fingerprint: f3f6b55f
  - id: R89
    if: {leaf_spot_size: above 1/8 inch, fruit_pods: diseased}
    then: {disease: frog-eye leaf spot}
    weight: 1.16
    support: 50
    confidence: 1
    coverage: 0.684932
    fingerprint: "2d14e014"
  - id: R90
    if: {stem_cankers: {not: absent}, fruit_spots: {not: does not apply}}
    then: {disease: frog-eye leaf spot}
    weight: 0.8
    support: 53
    confidence: 0.452991
    coverage: 0.726027
    fingerprint: "1e7a5f66"
  - id: R91
    if:
      precipitation: {not: below normal}
      temperature: {not: above normal}
      leaf_spot_margin: [water-soaked, {missing: true}]
    then: {disease: frog-eye leaf spot}
    weight: 0.76
    support: 44
    confidence: 0.213592
    coverage: 0.60274
    fingerprint: "42fd07e4"
  - id: R92
    if: {leaf_spot_margin: water-soaked}
    then: {disease: frog-eye leaf spot}
    weight: 0.69
    support: 73
    confidence: 0.255245
    coverage: 1
    fingerprint: "86af67e7"
  - id: R93
    if: {crop_history: {not: same last two years}, leaf_spot_size: {not: does not apply}}
    then: {disease: frog-eye leaf spot}
    weight: 0.49
    support: 49
    confidence: 0.247475
    coverage: 0.671233
    fingerprint: c1848b9c
  - id: R94
    if: {germination: "90-100%", plant_growth: normal}
    then: {disease: frog-eye leaf spot}
    weight: 0.44
    support: 29
    confidence: 0.263636
    coverage: 0.39726
    fingerprint: a64aec77
  - id: R95
    if: {plant_stand: {missing: false}, external_decay: {missing: true}}
    then: {disease: herbicide injury}
    weight: 1.99
    support: 7
    confidence: 1
    coverage: 1
    fingerprint: "01b64db2"
  - id: R96
    if: {plant_growth: abnormal, mold_growth: {missing: true}}
    then: {disease: herbicide injury}
    weight: 1.59
    support: 7
    confidence: 0.114754
    coverage: 1
    fingerprint: "30c82728"
  - id: R97
    if: {leaf_malformation: present}
    then: {disease: herbicide injury}
    weight: 1.5
    support: 7
    confidence: 0.194444
    coverage: 1
    fingerprint: "99cc24f4"
  - id: R98
    if: {roots: [rotted, {missing: true}]}
    then: {disease: herbicide injury}
    weight: 1.46
    support: 7
    confidence: 0.0752688
    coverage: 1
    fingerprint: "963d1063"
  - id: R99
    if: {fruit_pods: {not: normal}}
    then: {disease: herbicide injury}
    weight: 1.05
    support: 7
    confidence: 0.0457516
    coverage: 1
    fingerprint: "28dd3eea"
  - id: R100
    if:
      precipitation: {not: above normal}
      leaf_spot_size: [above 1/8 inch, {missing: true}]
      internal_discoloration: none
      seed: normal
    then: {disease: phyllosticta leaf spot}
    weight: 2.57
    support: 16
    confidence: 0.421053
    coverage: 1
    fingerprint: "2e64e014"
  - id: R101
    if: {leaf_malformation: present, lodging: "yes"}
    then: {disease: phyllosticta leaf spot}
    weight: 2.3
    support: 8
    confidence: 0.5
    coverage: 0.5
    fingerprint: e85a6861
  - id: R102
    if: {month: [July, June, May], leaf_spot_halo: no yellow halos, leaf_spot_margin: water-soaked}
    then: {disease: phyllosticta leaf spot}
    weight: 1.61
    support: 15
    confidence: 0.15625
    coverage: 0.9375
    fingerprint: a39def28
  - id: R103
    if: {precipitation: below normal}
    then: {disease: phyllosticta leaf spot}
    weight: 1.38
    support: 8
    confidence: 0.133333
    coverage: 0.5
    fingerprint: "1943cc7c"
  - id: R104
    if: {leaf_spot_halo: no yellow halos, stem_cankers: [absent, {missing: true}]}
    then: {disease: phyllosticta leaf spot}
    weight: 1.3
    support: 16
    confidence: 0.0829016
    coverage: 1
    fingerprint: "769027c1"
  - id: R105
    if: {month: {not: May}, leaf_spot_halo: {not: yellow halos}, leaf_mildew: absent, fruit_spots: absent}
    then: {disease: phyllosticta leaf spot}
    weight: 1
    support: 13
    confidence: 0.0637255
    coverage: 0.8125
    fingerprint: "003a3aa1"
  - id: R106
    if: {canker_lesion: does not apply}
    then: {disease: phyllosticta leaf spot}
    weight: 0.78
    support: 16
    confidence: 0.0622568
    coverage: 1
    fingerprint: "9e82b4b9"
  - id: R107
    if: {canker_lesion: {not: brown}, fruit_pods: [does not apply, {missing: true}]}
    then: {disease: phytophthora rot}
    weight: 1.98
    support: 71
    confidence: 1
    coverage: 1
    fingerprint: "8e44e518"
  - id: R108
    if:
      plant_growth: [abnormal, {missing: true}]
      leaves: abnormal
      canker_lesion: [brown, dark brown or black, {missing: true}]
      internal_discoloration: {missing: false}
    then: {disease: phytophthora rot}
    weight: 1.4
    support: 71
    confidence: 0.771739
    coverage: 1
    fingerprint: faac8976
  - id: R109
    if: {external_decay: {not: firm and dry}, roots: rotted}
    then: {disease: phytophthora rot}
    weight: 1.09
    support: 54
    confidence: 0.9
    coverage: 0.760563
    fingerprint: "0b00be8a"
  - id: R110
    if: {canker_lesion: dark brown or black, fruit_pods: {missing: false}}
    then: {disease: phytophthora rot}
    weight: 1.08
    support: 17
    confidence: 0.197674
    coverage: 0.239437
    fingerprint: a306ab84
  - id: R111
    if: {area_damaged: {not: scattered}, sclerotia: absent, fruit_spots: [does not apply, {missing: true}]}
    then: {disease: phytophthora rot}
    weight: 1.07
    support: 71
    confidence: 0.70297
    coverage: 1
    fingerprint: f3134920
  - id: R112
    if:
      plant_stand: below normal
      leaf_spot_margin: [does not apply, {missing: true}]
      external_decay: {not: firm and dry}
    then: {disease: phytophthora rot}
    weight: 0.96
    support: 65
    confidence: 0.706522
    coverage: 0.915493
    fingerprint: "57eee011"
  - id: R113
    if: {seed: {missing: true}}
    then: {disease: phytophthora rot}
    weight: 0.96
    support: 54
    confidence: 0.72973
    coverage: 0.760563
    fingerprint: "08c0e108"
  - id: R114
    if:
      leaf_spot_halo: [absent, {missing: true}]
      fruit_pods: [diseased, does not apply, few present, {missing: true}]
    then: {disease: phytophthora rot}
    weight: 0.94
    support: 71
    confidence: 0.446541
    coverage: 1
    fingerprint: "88912388"
  - id: R115
    if: {leaves: abnormal, stem_cankers: [above soil, below soil]}
    then: {disease: phytophthora rot}
    weight: 0.88
    support: 40
    confidence: 0.851064
    coverage: 0.56338
    fingerprint: "8944899c"
  - id: R116
    if: {area_damaged: low areas}
    then: {disease: phytophthora rot}
    weight: 0.71
    support: 70
    confidence: 0.384615
    coverage: 0.985915
    fingerprint: "8845941f"
  - id: R117
    if: {leaf_mildew: upper surface}
    then: {disease: powdery mildew}
    weight: 3.06
    support: 16
    confidence: 1
    coverage: 1
    fingerprint: f3a6c0d8
  - id: R118
    if: {leaf_mildew: [lower surface, upper surface, {missing: true}], shriveling: absent}
    then: {disease: powdery mildew}
    weight: 2.26
    support: 16
    confidence: 0.5
    coverage: 1
    fingerprint: "699b9e00"
  - id: R119
    if: {leaf_spot_margin: does not apply, stem_cankers: absent, seed_discoloration: absent}
    then: {disease: powdery mildew}
    weight: 1.34
    support: 16
    confidence: 0.262295
    coverage: 1
    fingerprint: "94c35d7c"
  - id: R120
    if: {leaf_spot_margin: [does not apply, {missing: true}], stem: normal}
    then: {disease: powdery mildew}
    weight: 1.11
    support: 16
    confidence: 0.470588
    coverage: 1
    fingerprint: cc5f9a5a
  - id: R121
    if: {mold_growth: absent, seed_discoloration: present}
    then: {disease: purple seed stain}
    weight: 1.42
    support: 16
    confidence: 0.551724
    coverage: 1
    fingerprint: ccdd131b
  - id: R122
    if: {canker_lesion: tan, internal_discoloration: none}
    then: {disease: purple seed stain}
    weight: 1.25
    support: 16
    confidence: 0.842105
    coverage: 1
    fingerprint: e8363280
  - id: R123
    if: {stem_cankers: absent, canker_lesion: {not: does not apply}}
    then: {disease: purple seed stain}
    weight: 1.04
    support: 16
    confidence: 0.285714
    coverage: 1
    fingerprint: e3b8e517
  - id: R124
    if: {seed: abnormal, shriveling: absent}
    then: {disease: purple seed stain}
    weight: 1
    support: 16
    confidence: 0.32
    coverage: 1
    fingerprint: "79ecb3be"
  - id: R125
    if: {fruit_spots: colored}
    then: {disease: purple seed stain}
    weight: 0.87
    support: 9
    confidence: 0.152542
    coverage: 0.5625
    fingerprint: "6a991183"
  - id: R126
    if: {precipitation: above normal, leaf_shredding: absent, external_decay: absent}
    then: {disease: purple seed stain}
    weight: 0.86
    support: 16
    confidence: 0.0958084
    coverage: 1
    fingerprint: "364c9de2"
  - id: R127
    if: {leaf_spot_halo: absent, stem: normal}
    then: {disease: purple seed stain}
    weight: 0.86
    support: 6
    confidence: 0.272727
    coverage: 0.375
    fingerprint: d1caf034
  - id: R128
    if: {plant_growth: normal, leaf_spot_size: {not: above 1/8 inch}}
    then: {disease: purple seed stain}
    weight: 0.8
    support: 16
    confidence: 0.153846
    coverage: 1
    fingerprint: "10c3dac1"
  - id: R129
    if: {fruit_pods: [diseased, {missing: true}]}
    then: {disease: purple seed stain}
    weight: 0.67
    support: 9
    confidence: 0.0535714
    coverage: 0.5625
    fingerprint: "1cb82b28"
  - id: R130
    if: {seed_treatment: {missing: false}, fruit_pods: does not apply}
    then: {disease: rhizoctonia root rot}
    weight: 1.81
    support: 16
    confidence: 0.484848
    coverage: 1
    fingerprint: "6e3e918d"
  - id: R131
    if: {stem_cankers: below soil}
    then: {disease: rhizoctonia root rot}
    weight: 1.47
    support: 16
    confidence: 0.533333
    coverage: 1
    fingerprint: e7eee03c
  - id: R132
    if: {leaves: normal}
    then: {disease: rhizoctonia root rot}
    weight: 1.45
    support: 15
    confidence: 0.234375
    coverage: 0.9375
    fingerprint: b7f5e568
  - id: R133
    if: {canker_lesion: {not: dark brown or black}, fruit_spots: does not apply}
    then: {disease: rhizoctonia root rot}
    weight: 1.33
    support: 16
    confidence: 0.246154
    coverage: 1
    fingerprint: "6740fb87"
  - id: R134
    if: {area_damaged: low areas, stem: abnormal}
    then: {disease: rhizoctonia root rot}
    weight: 1.29
    support: 16
    confidence: 0.131148
    coverage: 1
    fingerprint: "6e416847"
  - id: R135
    if: {external_decay: firm and dry}
    then: {disease: rhizoctonia root rot}
    weight: 1.19
    support: 16
    confidence: 0.149533
    coverage: 1
    fingerprint: "87a422e1"
  - id: R136
    if: {temperature: {not: normal}, leaf_spot_halo: absent, external_decay: {not: absent}}
    then: {disease: rhizoctonia root rot}
    weight: 1.09
    support: 16
    confidence: 0.64
    coverage: 1
    fingerprint: "4279cbbb"
  - id: R137
    if: {plant_growth: abnormal}
    then: {disease: rhizoctonia root rot}
    weight: 1
    support: 16
    confidence: 0.0860215
    coverage: 1
    fingerprint: "5d020656"
mined:
  algorithm: compact
  options: {}
  seed: 0
  rows: 551
  digest: ef85c4ad88251488
  sketch:
    columns: "-Rq6q0jFMd1eHFB3EK8Q3_XbL49ZKc4LCj79H4TB9HVUOBRp8bBYDXOHAvuENKVJHPEnMi_ndcpb1j1mbTR4jdYkioeFu-4eYCzbebLyaesulYg1Eigi3VCriRzF3koTA7lOMN7lURDBorSPXreNCnrsKYQtYnBlvzSh0yOszg"
    rate: 1
    repeats: 0.114
    bits: iALqkgJEigDAhCQIqRFAZEiAsgRUVUdbcakCFRCQDJQFaCgACihlKkhENRmYpqCoxhRCR0yEANBACADACBCGAjVoAAAg2FgxEBYGBVBlGgCRAxQQNQFFigFwEMQgxZQkQGoAkxEIUQCQCAQVggSULTiQAzCNyCRzjCABQIABJJxgBkgAAaJAnSQiuVNAEgeAQD7ECABCImEAKC1+9ERPhgAB
  seal:
    content: "5937207d30f08acfe554479f"
    values: G6nhdELKOtK2_d8m6_QfeSgeVNHufZUERyzyztqnxQac2ZuNeyC6dXDunm0hLlHqytRLGFZ8ZGz_lc5bJ9XVyd_sdtDgjosq99fMBhWnVTaci98gqdEYR-LdLJzntUmLzovAROKbdd2h1eRjD3G8_IMEzDvCWTMzGuWJy_G-05LLlMn0li6ulP4xetAtDejrooftKtLIw8TyD6xcWQrJb4SYxzOlDgpD240ryyVHGr3hNqpEc8I37sp9eq-_tB7G9p85m-jtKIPZmbrdfTlIXvkPPff_nMiDgiOLiB_eu4UXzGNT83PRa6NE8ud25GugX0d9UCrC6t7Mgc8-CWnaYyMhBk1tdrVLqmPB_MzyaiMS0oYooRafdeT4XPmyK-Y5JLL-ZwAraV-H72oYqchAxie25s4Evz8SUTPf2AkIoL09O1Gq-FyegrrFFipT6IkMGjQJ1eWmGKHsMuijAZqDWDMeFcbrH-DmV0IR3z4rypQsE1-4v7aIL-7ZxxwAxhVhwZ9dla5Bbbrc_xH2bQeCziqgoMCpmXvqjLOtBkC7MF-d2ZXXWshw5sA9hsjLcLx0JX5ELYCp9oMt6CKkp_46y5H0Jdwm49p5MdGHkIAJyoPPdVcfI4TAzmBnW0QfTh4_mfIA0OuFHYCyMeSxRK863ZBVq5qoNWzYNOjrF0CdR_O8zbOCR1keep7aB-oRZt-UftwfSI6cUTLio2FQOzJ-wrlBxFQkBa6YV_pI43Uf9Zn98yj6qNIQ
    rules: f963e0d2YKvH00d3S 92e5737eAC-x00uyq 919d9cc0MvKr00jgZ 3016329elLnH00X3z b5bae57bUlKe00UnAKnJ 0ac2f222oaSm00pxp fa36fc308IsA00soH9wYNX5qCvnqW 3e7ca85b5Lza00Fv7OWHcgUMdzzzR 078285af_5JP01E9hDyvU5L39a 30a1c8a1IZh800NX5Dy- 215a4ab0hwwq01ro_Z7pcYQ3GR 5fd47053wKbt05BgBZfzOWH b7dfbce6sq7_14QXbxmj dfd05fe7SZAA03Fv7Z7pmL9 0e7022dfEpS7010aKcgU 8d0d59eaDfJn00qCve-c 120deb33MWVi01VmM91v 8fe092c8cwK0006Y1x7e c689d1d7UlKe04qqPgTQ aa736908WokC00OrMYGayeE e892ab66fCXX00qk3RvpmuXwfj 778f0714WMwy002_PQ-D 09b7a2be1qIE01LfW 1375092ffQhK05I1dU9s 25f876e3anAE00n5H 5b7d197fgCvI02GS6 fa03293catu-004ZyJv0HLe 5bc49487NAp-00UROa8qS1GEno e970a9c1MWVi00yYJ6iX c4c42960-Uef00MTazeqBAO bc222af5hwwq00139Elk e8d75b94P_rE00hAMPg3 56767e20MWVi05iXsD7c c6eaea60HOa201Cx2 f0ddf1cbCgyk04tgy8RE 1de0873f0NNd01kVKWZwkcH 361f7e0d0NNd00WZw 3dc7ea4aobdI02Pat a42456a1gn8F05ugGC2F 73a1db03sDC800SWsUpAaxovGUC2FdFX 80abf39a2gw903uS-lFdeaL 224fffc9JUc200PNfljF 3d638f221gmO06576u-d af1cf3a2OIkb01tvASIRPNf_8a 8d781232bp5R00wtSaxoRIe 017325d2sq7_02c52bM8lFdRIeB4F 711467a7GS8b04PJiGtY 3dec68b4u6If05xKHB4F 89732456W5R0015b3lFd3de 356e3528iMYr00Buf d1d80663c3ce00hodlCAeeL 55fb46612Lgb04qLMEMx fa724d61RfZK00zpSIGf 402871e0ThAJ017-Adx1 d8976698s3Pf001Xo 09e27b27Mfzi00C1V 40eea76bJ1Xz00fncpFZ 4c363c3d5Fs_00C1V c7305507sDC8009cCFVA 18b24170slpA00C04vzs a4368518oUQS00Qsz f27c78ebsDC800-Uuinz 9ac5dfe7pqlo00ZXA 93b41334Cgyk00KR- 273e5847J-vo00Wcd 92e478ael15n00B-sy8C 2f0303b1xdQH00Fj2wR- 947e3b38dIZH00YoH 94afbbbeK8-y009Et 57a10fcfoaSm00bcX d8111db70NNd00bzO deae76e7Ntk0005bvLf5Unu 1ca76371x53P007cnnxV 4e04049axAc400lcMAf8 8347b8ccXbHy00KJLlcM 5bb0990fdIZH00dMwaKkD3T 580f5e86vbVt00YhTzgp 01ba9c6dhwwq00lGn cc84bca5rPbL00lOY d451c9159Iw1001KDPwr 72be7490BOxW00AqIJKs 49962c9bsgRR00NghJTpHfe ef9f99eeuGfx00-Ez 464e9e68sDC802kxuHXZ b0ca2964pqlo00ajm7hiHbnkN1eaNPWZRfT b617d88aK8-y03rsWStI c8044210eKki003lJaMoVVr f3f6b55fpT5g00ajmHbn 2d14e014Q5JU02aMoPbr 1e7a5f66gCvI02lCU7f1 42fd07e49JGJ03sm3M4Akxu 86af67e7_zNh00kxu c1848b9c_ndW02dnbzgF a64aec77fgpk05eEdgnu 01b64db2V4vy005mNBIh 30c82728WYN700wRklty 99cc24f4oUQS00-Hl 963d10632gw900Bgx 28dd3eeauGfx00Fsj 2e64e014YTSR00vwJQwUTwGk5S e85a686170w904zyAz_H a39def28P8Fl00l6MxxQP5p 1943cc7c_5JP043FE 769027c1-GRn00xxQDrV 003a3aa1VYkH01yvjkFwT-41Ex 9e82b4b9sq7_00TYJ 8e44e5180DUA00Aoo_z2 faac8976ZBkZ00pA4VZ8_NXOmn 0b00be8a0NNd02oapU9Z a306ab84kBgl08d1ZZIC f3134920hwwq00ky1JBCQCd 57eee011ThAJ017g4dLFoap 08c0e108ThAJ02zx_ 88912388gYQp00Kv0XXi 8944899cfQhK03VZ8aWx 8845941f44nb0093N f3a6c0d8Qc3v00rrN 699b9e00Dazk00P1JAtY 94c35d7cGVr700jk4uQtoan cc5f9a5a6xTM00jk4nLQ ccdd131bMWVi00HrfQqI e8363280s4lt00MXCq1A e3b8e517WokC00i0H-fk 79ecb3beVYkH00Awf3RH 6a991183po3Y03t0J 364c9de2b7l400UUa_amJeJ d1caf034b7l406fU3Dov 10c3dac1gCvI00vBx9ch 1cb82b28khyY03w8z 6e3e918dhYx5009aqJpp e7eee03ca58M00qf5 b7f5e568XbHy00j6j 6740fb87cwK000MCmhC2 6e416847JUc2005nscQW 87a422e1Z7hv00y5f 4279cbbb0NNd00qHjR91YHx 5d020656VYkH00Psh
    last: 137
