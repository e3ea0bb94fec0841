; A number is the 32 bits of an f32.
(set-option :produce-models true)
(set-logic ALL)
(define-sort Word () (_ BitVec 32))
(define-fun bits ((a Word)) Word a)
(define-fun word ((a Word)) Word a)
(define-fun spelled ((a Word) (b Word)) Bool (= a b))
(define-fun negate ((a Word)) Word (bvxor a #x80000000))
(define-fun absolute ((a Word)) Word (bvand a #x7fffffff))
(define-fun positive ((a Word)) Bool (= ((_ extract 31 31) a) #b0))
(define-fun zero ((a Word)) Bool (= (absolute a) #x00000000))
(define-fun finite ((a Word)) Bool (bvult (absolute a) #x7f800000))
(define-fun nan ((a Word)) Bool (bvugt (absolute a) #x7f800000))
(define-fun equal ((a Word) (b Word)) Bool
  (and (not (nan a)) (or (= a b) (and (zero a) (zero b)))))
(define-fun less ((a Word) (b Word)) Bool
  (and (not (nan a)) (not (nan b)) (not (and (zero a) (zero b)))
       (ite (positive a) (and (positive b) (bvult a b)) (or (positive b) (bvult b a)))))

; "r is what IEEE 754 gives." Every NaN that arithmetic makes is taken for one NaN.
(define-fun ieee ((a Word)) Float32 ((_ to_fp 8 24) a))
(define-fun tidy ((r Word)) Bool (=> (nan r) (= r #x7fc00000)))
(define-fun denotes ((r Word) (x Float32)) Bool (and (tidy r) (= (ieee r) x)))
(define-fun exact-add ((a Word) (b Word) (r Word)) Bool (denotes r (fp.add RNE (ieee a) (ieee b))))
(define-fun exact-multiply ((a Word) (b Word) (r Word)) Bool (denotes r (fp.mul RNE (ieee a) (ieee b))))
(define-fun exact-divide ((a Word) (b Word) (r Word)) Bool (denotes r (fp.div RNE (ieee a) (ieee b))))
(define-fun exact-root ((a Word) (r Word)) Bool (denotes r (fp.sqrt RNE (ieee a))))
(define-fun exact-convert ((a Word) (r Word)) Bool (denotes r ((_ to_fp 8 24) RNE a)))
