
; No sum of two exponents overflows these ten bits, so they stand for plain integers.
(define-sort Exponent () (_ BitVec 10))
(define-fun exponent ((a Word)) Exponent (concat #b00 ((_ extract 30 23) a)))
(define-fun amount ((n Int)) Exponent ((_ int2bv 10) n))
(define-fun plus ((m Exponent) (n Exponent)) Exponent (bvadd m n))
(define-fun at-most ((m Exponent) (n Exponent)) Bool (bvule m n))
