
; Exact arithmetic is slow to reason about, so a proof first takes each operation for an unknown
; function that obeys the facts below. `.ci/prove` proves every one of them against IEEE 754.
(declare-fun add (Word Word) Word)
(declare-fun multiply (Word Word) Word)
(declare-fun divide (Word Word) Word)
(declare-fun root (Word) Word)
(declare-fun convert (Word) Word)

; Identities: the shortcuts that the engine and the compiler take. A new one may need a new fact.
(define-fun like-a-square ((a Word)) Bool (and (positive a) (tidy a)))
(define-fun above-zero ((a Word)) Bool (and (positive a) (not (zero a)) (not (nan a))))
(define-fun identities-less ((a Word) (b Word)) Bool
  (=> (less a b) (and (not (nan a)) (not (nan b)) (=> (positive a) (above-zero b)))))
(define-fun identities-add ((a Word) (b Word) (r Word)) Bool (and
  (tidy r)
  (=> (and (like-a-square a) (like-a-square b)) (like-a-square r))
  (=> (and (like-a-square a) (= b (word #x00000000))) (= r a))
  (=> (and (tidy a) (= b (word #x80000000))) (= r a))))
(define-fun identities-multiply ((a Word) (b Word) (r Word)) Bool (and
  (tidy r)
  (=> (= a b) (like-a-square r))
  (=> (and (positive a) (finite a) (= b (word #x00000000))) (= r b))))
(define-fun identities-divide ((a Word) (b Word) (r Word)) Bool (and
  (tidy r)
  (=> (and (= a (word #x00000000)) (above-zero b)) (= r a))))
(define-fun identities-root ((a Word) (r Word)) Bool (tidy r))
(define-fun identities-convert ((a Word) (r Word)) Bool (tidy r))
