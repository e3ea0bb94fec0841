
; Order: rounding never turns two numbers round. r is made of a and k, and s of b and k.
(define-fun order-add ((k Word) (a Word) (r Word) (b Word) (s Word)) Bool
  (=> (less r s) (less a b)))
(define-fun order-multiply ((k Word) (a Word) (r Word) (b Word) (s Word)) Bool
  (=> (less r s) (ite (positive k) (less a b) (less b a))))
