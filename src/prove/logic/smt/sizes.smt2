
; Sizes: how large a result can be, by its exponent. That of 1 is 127, and that of an infinity or a
; NaN is 255. Carried from the inputs to the outputs, these show that nothing overflows.
; No sum of two exponents overflows ten bits, so those stand for plain integers.
(define-fun exponent ((a Word)) (_ BitVec 10) (concat #b00 (exponent-field a)))
(define-fun tiny ((a Word)) Bool (= (exponent a) (_ bv0 10)))
(define-fun smaller ((a Word) (b Word)) Bool (not (bvule (exponent b) (exponent a))))
(define-fun sizes-of ((a Word)) Bool (and
  (= (finite a) (bvule (exponent a) (_ bv254 10)))
  (=> (nan a) (not (finite a)))
  (=> (zero a) (tiny a))))

(define-fun sizes-add ((a Word) (b Word) (r Word)) Bool (or
  (bvule (exponent r) (bvadd (exponent a) (_ bv1 10)))
  (bvule (exponent r) (bvadd (exponent b) (_ bv1 10)))))
(define-fun sizes-multiply ((a Word) (b Word) (r Word)) Bool
  (=> (and (finite a) (finite b) (not (tiny r)))
      (bvule (bvadd (exponent r) (_ bv125 10)) (bvadd (exponent a) (exponent b)))))
(define-fun sizes-divide ((a Word) (b Word) (r Word)) Bool
  (=> (and (finite a) (finite b) (not (tiny b)) (not (tiny r)))
      (bvule (bvadd (exponent r) (exponent b)) (bvadd (exponent a) (_ bv128 10)))))
(define-fun sizes-root ((a Word) (r Word)) Bool
  (=> (and (positive a) (finite a))
      (bvule (bvadd (exponent r) (exponent r)) (bvadd (exponent a) (_ bv128 10)))))
(define-fun sizes-convert ((a Word) (r Word)) Bool (bvule (exponent r) (_ bv158 10)))

(define-fun same-size ((a Word) (r Word)) Bool
  (and (= (exponent r) (exponent a)) (= (nan r) (nan a)) (= (zero r) (zero a))))
(define-fun sizes-negate ((a Word) (r Word)) Bool (and (same-size a r) (not (same-sign r a))))
(define-fun sizes-absolute ((a Word) (r Word)) Bool (and (same-size a r) (positive r)))

(define-fun sizes-less ((a Word) (b Word)) Bool (=> (and (not (nan a)) (not (nan b))) (and
  (=> (and (not (positive a)) (positive b)) (= (less a b) (not (equal a b))))
  (=> (and (same-sign a b) (smaller a b)) (= (less a b) (positive a)))
  (=> (and (same-sign a b) (smaller b a)) (= (less a b) (not (positive a)))))))
