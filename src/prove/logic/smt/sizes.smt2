
; Sizes: how large a result can be, by its exponent. That of 1 is 127, and that of an infinity or a
; NaN is 255. Carried from the inputs to the outputs, these show that nothing overflows.
(define-fun tiny ((a Word)) Bool (= (exponent a) (amount 0)))
(define-fun smaller ((a Word) (b Word)) Bool (not (at-most (exponent b) (exponent a))))
(define-fun sizes-of ((a Word)) Bool (and
  (at-most (amount 0) (exponent a))
  (at-most (exponent a) (amount 255))
  (= (finite a) (at-most (exponent a) (amount 254)))
  (=> (nan a) (not (finite a)))
  (=> (zero a) (tiny a))))

(define-fun sizes-add ((a Word) (b Word) (r Word)) Bool (or
  (at-most (exponent r) (plus (exponent a) (amount 1)))
  (at-most (exponent r) (plus (exponent b) (amount 1)))))
(define-fun sizes-multiply ((a Word) (b Word) (r Word)) Bool
  (=> (and (finite a) (finite b) (not (tiny r)))
      (at-most (plus (exponent r) (amount 125)) (plus (exponent a) (exponent b)))))
(define-fun sizes-divide ((a Word) (b Word) (r Word)) Bool
  (=> (and (finite a) (finite b) (not (tiny b)) (not (tiny r)))
      (at-most (plus (exponent r) (exponent b)) (plus (exponent a) (amount 128)))))
(define-fun sizes-root ((a Word) (r Word)) Bool
  (=> (and (positive a) (finite a))
      (at-most (plus (exponent r) (exponent r)) (plus (exponent a) (amount 128)))))
(define-fun sizes-convert ((a Word) (r Word)) Bool (at-most (exponent r) (amount 158)))

(define-fun same-size ((a Word) (r Word)) Bool
  (and (= (exponent r) (exponent a)) (= (nan r) (nan a)) (= (zero r) (zero a))))
(define-fun sizes-negate ((a Word) (r Word)) Bool (and (same-size a r) (not (same-sign r a))))
(define-fun sizes-absolute ((a Word) (r Word)) Bool (and (same-size a r) (positive r)))

(define-fun sizes-less ((a Word) (b Word)) Bool (=> (and (not (nan a)) (not (nan b))) (and
  (=> (and (not (positive a)) (positive b)) (= (less a b) (not (equal a b))))
  (=> (and (same-sign a b) (smaller a b)) (= (less a b) (positive a)))
  (=> (and (same-sign a b) (smaller b a)) (= (less a b) (not (positive a)))))))
