
(define-fun exponent-field ((a Word)) (_ BitVec 8) ((_ extract 30 23) a))
