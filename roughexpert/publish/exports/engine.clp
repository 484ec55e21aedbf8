; A roughexpert knowledge base, for CLIPS 6.4. After loading it, ask
;
;     (diagnose "first attribute" 7.1 "second attribute" "unstable" "third attribute" nil)
;
; where nil is an empty cell. It returns the decision, or nil if there is none; of several decisions, a list.
; Then (status) says how far to trust it, and the `fired` facts say why.

(deftemplate cell (slot attribute) (slot value))
(deftemplate known (slot attribute) (slot value))
(deftemplate fired (slot rule) (slot attribute) (slot value))
(deftemplate diagnosis (slot attribute) (slot value) (slot status))

; What the knowledge base says.

(deftemplate reader (slot attribute) (slot type) (slot source) (slot blank) (slot new) (slot low) (slot high) (slot zero)
  (multislot blanks) (multislot stand-ins) (multislot outlines))
(deftemplate spelling (slot attribute) (slot exact) (slot text) (slot value))
(deftemplate conclusion (slot attribute) (slot otherwise) (slot adding) (slot voting) (slot costly) (slot slope) (slot shift)
  (slot tested-for-blank))
(deftemplate candidate (slot attribute) (slot number) (slot value) (slot base) (slot prior) (slot cost))
(deftemplate target (slot attribute) (slot cautious) (multislot tested) (multislot concluded))

; Working facts. The rules run on a case as it is read (view 0) and, if it needs them, with what might change hidden:
; open conclusions (view 1), and suspect values too (view 2). A rule holds, fails, or waits for a hidden value.

(deftemplate judged (slot attribute) (slot value) (slot standing))
(deftemplate seen (slot view) (slot attribute) (slot value))
(deftemplate effect (slot view) (slot attribute) (slot rule) (slot holds) (slot candidate) (slot rank) (slot amount)
  (slot cases) (slot layer) (slot backs))
(deftemplate total (slot view) (slot attribute) (slot candidate) (slot score) (slot gain) (slot loss) (slot holds) (slot waits))
(deftemplate verdict (slot view) (slot attribute) (slot value) (slot backed) (slot open))

(defglobal CONSTANTS)

; Reading a case: each cell gets a value and a standing.

(deffunction trimmed (?text ?padding)
  (while (and (neq ?text "") (str-index (sub-string 1 1 ?text) ?padding))
    (bind ?text (sub-string 2 (str-length ?text) ?text)))
  (while (and (neq ?text "") (str-index (sub-string (str-length ?text) (str-length ?text) ?text) ?padding))
    (bind ?text (sub-string 1 (- (str-length ?text) 1) ?text)))
  ?text)

(deffunction folded (?value) (lowcase (trimmed (str-cat ?value) " ")))

(deffunction nanp (?value) (and (floatp ?value) (<> ?value ?value)))

(deffunction judge (?reader ?value ?standing)
  (assert (judged (attribute (fact-slot-value ?reader attribute)) (value ?value) (standing ?standing))))

(deffunction judge-blank (?reader) (judge ?reader nil (fact-slot-value ?reader blank)))

(deffunction judge-number (?reader ?number)
  (bind ?outside (or (< ?number (fact-slot-value ?reader low)) (> ?number (fact-slot-value ?reader high))))
  (bind ?excused (and (= ?number 0) (fact-slot-value ?reader zero)))
  (judge ?reader ?number (if (and ?outside (not ?excused)) then suspect else sound)))

; The number that a folded text spells, or FALSE.
(deffunction parsed (?text)
  (if (member$ ?text ?*infinities*) then (return (if (str-index "-" ?text) then -1e999 else 1e999)))
  (if (neq (trimmed ?text "0123456789+-.e") "") then (return FALSE))
  (bind ?number (string-to-field (if (str-index "e" ?text) then ?text else (str-cat ?text "e0"))))
  (if (and (floatp ?number) (neq (trimmed (sub-string 1 2 ?text) "+-.e") "")) then ?number else FALSE))

(deffunction read-measurement (?reader ?cell)
  (if (member$ (folded ?cell) (fact-slot-value ?reader blanks)) then (return (judge-blank ?reader)))
  (bind ?number (if (numberp ?cell) then (float ?cell) else (parsed (folded ?cell))))
  (if (not ?number) then (return (judge ?reader nil unreadable)))
  (if (member$ (+ ?number 0.0) (fact-slot-value ?reader stand-ins)) then (return (judge-blank ?reader)))
  (judge-number ?reader ?number))

(deffunction read-label (?reader ?cell)
  (bind ?attribute (fact-slot-value ?reader attribute))
  (bind ?text (str-cat ?cell))
  (bind ?folded (folded ?cell))
  (do-for-fact ((?s spelling)) (and (eq ?s:attribute ?attribute) (eq ?s:text (if ?s:exact then ?text else ?folded)))
    (return (judge ?reader ?s:value sound)))
  (if (member$ ?folded (fact-slot-value ?reader blanks)) then (return (judge-blank ?reader)))
  (bind ?outline (trimmed (str-replace (str-replace ?folded " " "") "," ".") ?*padding*))
  (if (or (neq (trimmed ?folded ?*plain*) "") (member$ ?outline (fact-slot-value ?reader outlines)))
    then (return (judge ?reader nil unreadable)))
  (bind ?standing (fact-slot-value ?reader new))
  (judge ?reader (if (eq ?standing suspect) then ?text else nil) ?standing))

(defrule read-cell
  ?reader <- (reader (attribute ?attribute) (type ?type) (source cell))
  (cell (attribute ?attribute) (value ?cell))
  =>
  (if (or (eq ?cell nil) (nanp ?cell)) then (judge-blank ?reader)
    else (if (eq ?type number) then (read-measurement ?reader ?cell) else (read-label ?reader ?cell))))

(defrule leave-out
  ?reader <- (reader (attribute ?attribute) (source cell))
  (not (cell (attribute ?attribute)))
  =>
  (judge ?reader nil unknown))

; Formulas. An undefined result is NaN.

(defglobal ?*nan* = (- 1e999 1e999))

(deffunction operand (?value) (switch ?value (case nil then ?*nan*) (case TRUE then 1.0) (case FALSE then 0.0) (default ?value)))
(deffunction quotient (?x ?y) (if (and (not (nanp ?y)) (= ?y 0)) then (* ?x 1e999) else (/ ?x ?y)))
(deffunction root (?x) (if (or (nanp ?x) (< ?x 0)) then ?*nan* else (sqrt ?x)))
(deffunction logarithm (?x) (if (or (nanp ?x) (< ?x 0)) then ?*nan* else (if (= ?x 0) then -1e999 else (log ?x))))
(deffunction lesser (?x ?y) (if (or (nanp ?x) (nanp ?y)) then ?*nan* else (min ?x ?y)))
(deffunction greater (?x ?y) (if (or (nanp ?x) (nanp ?y)) then ?*nan* else (max ?x ?y)))

(deffunction judge-result (?reader ?result $?standings)
  (if (member$ unreadable ?standings) then (return (judge ?reader nil unreadable)))
  (if (nanp ?result) then (return (if (member$ unknown ?standings) then (judge ?reader nil unknown) else (judge-blank ?reader))))
  (if (< (abs ?result) 1e999) then (bind ?result (string-to-field (format nil ?*digits* ?result))))
  (if (member$ suspect ?standings) then (judge ?reader ?result suspect) else (judge-number ?reader ?result)))

; Views.

(deffunction any-is (?standing $?attributes)
  (any-factp ((?j judged)) (and (eq ?j:standing ?standing) (member$ ?j:attribute ?attributes))))

(defrule open-views
  (declare (salience -1))
  (order $?order)
  (inputs $?inputs)
  =>
  (bind ?bare (and ?*needs-evidence* (not (any-is sound ?inputs)) (not (any-is suspect ?inputs))))
  (if ?bare then
    (delayed-do-for-all-facts ((?j judged)) (eq ?j:standing blank) (modify ?j (standing unknown))))
  (assert (view 0) (pending 0 ?order))
  (if (any-factp ((?j judged)) (member$ ?j:standing (create$ unknown unreadable))) then (assert (view 1) (pending 1 ?order)))
  (if (any-factp ((?j judged)) (eq ?j:standing suspect)) then (assert (view 2) (pending 2 ?order))))

(defrule see
  (view ?view)
  (judged (attribute ?attribute) (value ?value) (standing ?standing))
  (or (not (conclusion (attribute ?attribute))) (test (not (member$ ?standing (create$ blank unknown)))))
  =>
  (bind ?visible (or (eq ?standing sound) (eq ?standing blank) (and (eq ?standing suspect) (< ?view 2))))
  (assert (seen (view ?view) (attribute ?attribute) (value (if ?visible then ?value else hidden)))))

(defrule know
  (view 0)
  (judged (attribute ?attribute) (value ?value))
  (or (test (neq ?value nil)) (and (cell (attribute ?attribute)) (not (conclusion (attribute ?attribute)))))
  =>
  (assert (known (attribute ?attribute) (value ?value))))

; A rule calls this with the values that it tested, unless it fails. It returns whether the rule holds.
(deffunction holds (?view ?rule ?attribute ?value $?tested)
  (if (member$ hidden ?tested) then (return FALSE))
  (if (= ?view 0) then (assert (fired (rule ?rule) (attribute ?attribute) (value ?value))))
  TRUE)

; Settling disagreements. A tie goes to the candidate of the lowest number.

(deffunction overtakes (?lead ?number ?other)
  (or (> ?lead ?*tie*) (and (> ?lead (- 0 ?*tie*)) (< ?number ?other))))

(deffunction add-up (?view ?attribute)
  (bind ?totals (create$))
  (bind ?effects (find-all-facts ((?e effect)) (and (= ?e:view ?view) (eq ?e:attribute ?attribute))))
  (do-for-all-facts ((?c candidate)) (eq ?c:attribute ?attribute)
    (bind ?score ?c:base) (bind ?gain 0) (bind ?loss 0) (bind ?holds FALSE) (bind ?waits FALSE)
    (foreach ?e ?effects
      (if (= (fact-slot-value ?e candidate) ?c:number) then
        (bind ?amount (fact-slot-value ?e amount))
        (if (fact-slot-value ?e holds)
          then (bind ?holds TRUE) (bind ?score (+ ?score ?amount))
          else (bind ?waits TRUE) (bind ?gain (+ ?gain (max ?amount 0))) (bind ?loss (+ ?loss (min ?amount 0))))))
    (bind ?totals ?totals (assert (total (view ?view) (attribute ?attribute) (candidate ?c:number) (score ?score)
      (gain ?gain) (loss ?loss) (holds ?holds) (waits ?waits)))))
  ?totals)

(deffunction leader (?totals ?voting)
  (bind ?leader 0)
  (foreach ?total ?totals
    (bind ?score (fact-slot-value ?total score))
    (if (and (or (not ?voting) (fact-slot-value ?total holds)) (or (= ?leader 0) (> ?score (+ ?top ?*tie*))))
      then (bind ?leader ?total-index) (bind ?top ?score)))
  ?leader)

; The leader of a vote gets Laplace's estimate, the others share the rest, and the costliest to miss wins.
(deffunction cheapest (?view ?attribute ?totals ?leader ?slope ?shift)
  (bind ?pooled 0)
  (bind ?largest 0)
  (do-for-all-facts ((?e effect)) (and (= ?e:view ?view) (eq ?e:attribute ?attribute) ?e:holds)
    (bind ?pooled (+ ?pooled ?e:cases))
    (bind ?largest (max ?largest ?e:cases)))
  (if (= ?pooled 0) then (return ?leader))
  (bind ?chance (/ (+ (* (/ (fact-slot-value (nth$ ?leader ?totals) score) ?pooled) ?largest) 1) (+ ?largest 2)))
  (bind ?chance (/ 1 (+ 1 (exp (min 700 (- (* ?slope (log (- (/ 1 ?chance) 1))) ?shift))))))
  (bind ?rest 0)
  (do-for-all-facts ((?c candidate)) (and (eq ?c:attribute ?attribute) (<> ?c:number ?leader))
    (bind ?rest (+ ?rest (fact-slot-value (nth$ ?c:number ?totals) score) ?c:prior)))
  (bind ?top -1)
  (do-for-all-facts ((?c candidate)) (eq ?c:attribute ?attribute)
    (bind ?own (+ (fact-slot-value (nth$ ?c:number ?totals) score) ?c:prior))
    (bind ?worth (* ?c:cost (if (= ?c:number ?leader) then ?chance else (/ (* (- 1 ?chance) ?own) ?rest))))
    (if (> ?worth (* ?top (+ 1 ?*tie*))) then (bind ?winner ?c:number) (bind ?top ?worth)))
  ?winner)

; Whether a class takes the sums if all its waiting rules go its way, and all the winner's go against it.
(deffunction contested (?totals ?winner ?voting ?costly)
  (bind ?waits FALSE)
  (foreach ?total ?totals (bind ?waits (or ?waits (fact-slot-value ?total waits))))
  (if (or ?costly (not ?waits) (= ?winner 0)) then (return ?waits))
  (bind ?own (nth$ ?winner ?totals))
  (bind ?least (+ (fact-slot-value ?own score) (fact-slot-value ?own loss)))
  (foreach ?total ?totals
    (bind ?ahead (overtakes (- (+ (fact-slot-value ?total score) (fact-slot-value ?total gain)) ?least) ?total-index ?winner))
    (if ?voting then (bind ?ahead (and (fact-slot-value ?total waits) (or ?ahead (not (fact-slot-value ?own holds))))))
    (if (and ?ahead (<> ?total-index ?winner)) then (return TRUE)))
  FALSE)

; Of the rules that hold, the one of the lowest rank decides. If none has a rank, their amounts are added up.
(defrule conclude
  (declare (salience -2))
  ?pending <- (pending ?view ?attribute $?later)
  (conclusion (attribute ?attribute) (otherwise ?winner) (adding ?adding) (voting ?voting) (costly ?costly) (slope ?slope)
    (shift ?shift))
  =>
  (bind ?deciding 1e999)
  (bind ?layer 1e999)
  (do-for-all-facts ((?e effect)) (and (= ?e:view ?view) (eq ?e:attribute ?attribute) ?e:holds)
    (bind ?layer (min ?layer ?e:layer))
    (if (< ?e:rank ?deciding) then (bind ?deciding ?e:rank) (bind ?winner ?e:candidate)))
  (bind ?open FALSE)
  (if (and ?adding (= ?deciding 1e999)) then
    (bind ?totals (add-up ?view ?attribute))
    (if (< ?layer 1e999) then
      (bind ?winner (leader ?totals ?voting))
      (if ?costly then (bind ?winner (cheapest ?view ?attribute ?totals ?winner ?slope ?shift))))
    (bind ?open (contested ?totals ?winner ?voting ?costly)))
  (bind ?backed FALSE)
  (do-for-all-facts ((?e effect)) (and (= ?e:view ?view) (eq ?e:attribute ?attribute))
    (if (and (not ?e:holds) (<> ?e:candidate ?winner) (< ?e:rank ?deciding)) then (bind ?open TRUE))
    (if (and ?e:holds ?e:backs (= ?e:candidate ?winner) (= ?e:layer ?layer)) then (bind ?backed TRUE)))
  (bind ?value nil)
  (do-for-fact ((?c candidate)) (and (eq ?c:attribute ?attribute) (= ?c:number ?winner)) (bind ?value ?c:value))
  (assert (verdict (view ?view) (attribute ?attribute) (value ?value) (backed ?backed) (open ?open)))
  (retract ?pending)
  (assert (pending ?view ?later)))

; A value that the case gives wins over the rules.
(defrule see-conclusion
  (verdict (view ?view) (attribute ?attribute) (value ?value) (open ?open))
  (conclusion (attribute ?attribute) (tested-for-blank ?wary))
  (not (seen (view ?view) (attribute ?attribute)))
  =>
  (bind ?hidden (if (eq ?value nil) then (or ?open (and ?wary (> ?view 0))) else (and ?open (> ?view 0))))
  (assert (seen (view ?view) (attribute ?attribute) (value (if ?hidden then hidden else ?value))))
  (if (and (= ?view 0) (not (any-factp ((?t target)) (eq ?t:attribute ?attribute))))
    then (assert (known (attribute ?attribute) (value ?value)))))

(deffunction is-open (?view ?attribute)
  (any-factp ((?v verdict)) (and (= ?v:view ?view) (eq ?v:attribute ?attribute) ?v:open)))

(defrule report
  (declare (salience -3))
  (target (attribute ?attribute) (cautious ?cautious) (tested $?tested) (concluded $?concluded))
  (verdict (view 0) (attribute ?attribute) (value ?value) (backed ?backed))
  =>
  (bind ?unreadable (any-is unreadable ?tested ?concluded))
  (bind ?incomplete (and (or ?unreadable (any-is unknown ?tested)) (is-open 1 ?attribute)))
  (bind ?doubtful (or (any-is suspect ?concluded) (and (any-is suspect ?tested) (is-open 2 ?attribute))))
  (bind ?status (if ?doubtful then "doubtful" else (if ?incomplete then "incomplete" else (if ?backed then "matched" else "default"))))
  (if (and ?incomplete (or ?cautious ?unreadable)) then (bind ?value nil))
  (assert (known (attribute ?attribute) (value ?value)))
  (assert (diagnosis (attribute ?attribute) (value ?value) (status ?status))))

; Asking.

(deffunction attribute-named (?name)
  (do-for-fact ((?r reader)) (eq ?r:attribute ?name) (return ?name))
  (bind ?alike (find-all-facts ((?r reader)) (eq (folded ?r:attribute) (folded ?name))))
  (if (= (length$ ?alike) 1) then (fact-slot-value (nth$ 1 ?alike) attribute) else ?name))

(deffunction answer (?slot $?names)
  (bind ?found (create$))
  (do-for-all-facts ((?t target) (?d diagnosis))
    (and (eq ?t:attribute ?d:attribute) (or (= (length$ ?names) 0) (member$ ?t:attribute ?names)))
    (bind ?found ?found (fact-slot-value ?d ?slot)))
  (if (= (length$ ?found) 1) then (nth$ 1 ?found) else ?found))

(deffunction decision ($?names) (answer value ?names))
(deffunction status ($?names) (answer status ?names))

(deffunction diagnose ($?pairs)
  (reset)
  (loop-for-count (?i (div (length$ ?pairs) 2))
    (assert (cell (attribute (attribute-named (str-cat (nth$ (- (* 2 ?i) 1) ?pairs)))) (value (nth$ (* 2 ?i) ?pairs)))))
  (run)
  (decision))

; The knowledge base.
