
; Signs: when a result is NaN or zero, and on which side of zero it is.
(define-fun same-sign ((a Word) (b Word)) Bool (= (positive a) (positive b)))

(define-fun signs-add ((a Word) (b Word) (r Word)) Bool (and
  (= (nan r) (or (nan a) (nan b) (and (not (finite a)) (not (finite b)) (not (same-sign a b)))))
  (=> (not (nan r)) (and
    (=> (same-sign a b) (same-sign r a))
    (=> (zero b) (equal r a))))))

(define-fun signs-multiply ((a Word) (b Word) (r Word)) Bool (and
  (= (nan r) (or (nan a) (nan b) (and (zero a) (not (finite b))) (and (zero b) (not (finite a)))))
  (=> (not (nan r)) (and
    (= (positive r) (same-sign a b))
    (=> (zero a) (zero r))))))

(define-fun signs-divide ((a Word) (b Word) (r Word)) Bool (and
  (= (nan r) (or (nan a) (nan b) (and (zero a) (zero b)) (and (not (finite a)) (not (finite b)))))
  (=> (not (nan r)) (and
    (= (positive r) (same-sign a b))
    (=> (zero a) (zero r))))))

(define-fun signs-root ((a Word) (r Word)) Bool (and
  (= (nan r) (or (nan a) (and (not (positive a)) (not (zero a)))))
  (=> (not (nan r)) (and (same-sign r a) (= (zero r) (zero a))))))

(define-fun signs-convert ((a Word) (r Word)) Bool (and (same-sign r a) (finite r)))
