; Words as things of which little is known but which are equal. A solver is far faster with those
; than with bits. Whatever holds here holds of bits.smt2, which is one case of it.
(set-logic ALL)
(declare-sort Word 0)
(declare-fun bits (Word) (_ BitVec 32))
(declare-fun word ((_ BitVec 32)) Word)
(declare-fun negate (Word) Word)
(declare-fun absolute (Word) Word)
(declare-fun positive (Word) Bool)
(declare-fun finite (Word) Bool)
(declare-fun nan (Word) Bool)
(declare-fun less (Word Word) Bool)
(define-fun zero ((a Word)) Bool (or (= a (word #x00000000)) (= a (word #x80000000))))
(define-fun equal ((a Word) (b Word)) Bool
  (and (not (nan a)) (or (= a b) (and (zero a) (zero b)))))
(define-fun tidy ((r Word)) Bool (=> (nan r) (= r (word #x7fc00000))))

(declare-fun exponent-field (Word) (_ BitVec 8))

; Said of constants, and of the few words whose bits are looked at.
(define-fun spelled ((a Word) (b (_ BitVec 32))) Bool (and
  (= (bits a) b)
  (= (word b) a)
  (= (positive a) (bvult b #x80000000))
  (= (finite a) (bvult (bvand b #x7fffffff) #x7f800000))
  (= (nan a) (bvugt (bvand b #x7fffffff) #x7f800000))))
(assert (spelled (word #x00000000) #x00000000))
(assert (spelled (word #x80000000) #x80000000))
