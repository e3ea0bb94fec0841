//! Differential tests of each IR instruction against the same operation in Rust.

use crate::support::{result, translate_body, translation_error};

const INTEGERS: [u32; 10] = [0, 1, 2, 5, 31, 255, 0x7fff_ffff, 0x8000_0000, 0xdead_beef, !0];
const FLOATS: [f32; 8] = [0.0, -0.0, 0.1, 1.0, -2.5, 1e-40, f32::INFINITY, f32::NAN];

#[track_caller]
fn assert_on_integers(body: &str, expected: impl Fn(u32, u32) -> u32) {
    let function = translate_body("", body).unwrap();
    for a in INTEGERS {
        for b in INTEGERS {
            assert_eq!(result(&function, a, b), Some(expected(a, b)), "{body} of {a} and {b}");
        }
    }
}

/// The body finds the inputs in `%x` and `%y`, and leaves a float in `%z`.
#[track_caller]
fn assert_on_floats(body: &str, expected: impl Fn(f32, f32) -> f32) {
    let casts = "%x = bitcast i32 %a to float\n%y = bitcast i32 %b to float";
    let function =
        translate_body("", &format!("{casts}\n{body}\n%result = bitcast float %z to i32"));
    let function = function.unwrap();
    for x in FLOATS {
        for y in FLOATS {
            let z = f32::from_bits(result(&function, x.to_bits(), y.to_bits()).unwrap());
            let wanted = expected(x, y);
            let is_same = z.to_bits() == wanted.to_bits() || (z.is_nan() && wanted.is_nan());
            assert!(is_same, "{body} of {x} and {y} is {z}");
        }
    }
}

#[test]
fn integers_wrap() {
    assert_on_integers("%result = add nuw i32 %a, %b", u32::wrapping_add);
    assert_on_integers("%result = sub i32 %a, %b", u32::wrapping_sub);
    assert_on_integers("%result = mul i32 %a, %b", u32::wrapping_mul);
    assert_on_integers("%result = and i32 %a, %b", |a, b| a & b);
    assert_on_integers("%result = or disjoint i32 %a, %b", |a, b| a | b);
    assert_on_integers("%result = xor i32 %a, -2", |a, _| a ^ !1);
    assert_on_integers("%result = shl i32 %a, %b", u32::wrapping_shl);
    assert_on_integers("%result = lshr i32 %a, %b", u32::wrapping_shr);
    assert_on_integers("%result = ashr i32 %a, %b", |a, b| (a as i32).wrapping_shr(b) as u32);
    assert_on_integers("%byte = trunc i32 %a to i8\n%result = sext i8 %byte to i32", |a, _| {
        a as i8 as u32
    });
}

#[test]
fn integers_compare() {
    let holds = |name: &str, a: i64, b: i64| match &name[name.len() - 2..] {
        "eq" => a == b,
        "ne" => a != b,
        "lt" => a < b,
        "le" => a <= b,
        "gt" => a > b,
        _ => a >= b,
    };
    for name in ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"] {
        let widen =
            |word: u32| if name.starts_with('s') { i64::from(word as i32) } else { word.into() };
        let body = format!("%holds = icmp {name} i32 %a, %b\n%result = zext i1 %holds to i32");
        assert_on_integers(&body, |a, b| holds(name, widen(a), widen(b)).into());
    }
    assert_on_integers("%result = call i32 @llvm.umin.i32(i32 %a, i32 %b)", u32::min);
    assert_on_integers("%result = call i32 @llvm.smax.i32(i32 %a, i32 %b)", |a, b| {
        (a as i32).max(b as i32) as u32
    });
}

#[test]
fn floats_round() {
    assert_on_floats("%z = fadd float %x, %y", |x, y| x + y);
    assert_on_floats("%z = fsub float %x, %y", |x, y| x - y);
    assert_on_floats("%z = fmul float %x, 0x3FB99999A0000000", |x, _| x * 0.1);
    assert_on_floats("%z = fdiv float %x, %y", |x, y| x / y);
    assert_on_floats("%z = fdiv float %x, -4.000000e+00", |x, _| x / -4.0);
    assert_on_floats("%z = fneg float %x", |x, _| -x);
    assert_on_floats("%z = tail call noundef float @llvm.fabs.f32(float %x)", |x, _| x.abs());
    assert_on_floats("%z = call float @llvm.sqrt.f32(float %x)", |x, _| x.sqrt());
    assert_on_floats("%z = sitofp i32 %a to float", |x, _| x.to_bits() as i32 as f32);
}

#[test]
fn float_constants_are_read_in_the_syntax_of_llvm_22_and_23() {
    let body = |literal: &str| format!("%result = bitcast float {literal} to i32");
    for (old, new, bits) in [
        ("0x3FB99999A0000000", "f0x3DCCCCCD", 0.1_f32.to_bits()),
        ("0x3FB99999A0000000", "1.000000e-01", 0.1_f32.to_bits()),
        ("0x36A0000000000000", "f0x00000001", 1),
        ("-0.000000e+00", "f0x80000000", 0x8000_0000),
        ("0x7FF0000000000000", "+inf", 0x7f80_0000),
        ("0xFFF0000000000000", "-inf", 0xff80_0000),
        ("0x7FF8000000000000", "+qnan", 0x7fc0_0000),
        ("0xFFF8000000000000", "-qnan", 0xffc0_0000),
    ] {
        for literal in [old, new] {
            let function = translate_body("", &body(literal)).unwrap();
            assert_eq!(result(&function, 0, 0), Some(bits), "{literal}");
        }
    }
    for literal in ["0x3FB999999999999A", "f0x3C00", "f0x3FB99999A0000000", "+snan(0x1)", "nan"] {
        let error = translation_error("", &body(literal));
        assert!(error.contains("is not a known value"), "{error}");
    }
}

#[test]
fn floats_compare() {
    // LLVM numbers its predicates so that the bits mean equal, greater, less and unordered.
    let names = "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une".split(' ');
    for (number, name) in (1..).zip(names) {
        let body = format!(
            "%holds = fcmp {name} float %x, %y\n%z = select i1 %holds, float 1.0, float 0.0"
        );
        assert_on_floats(&body, |x, y| {
            let orderings = [x == y, x > y, x < y, x.is_nan() || y.is_nan()];
            f32::from((0..4).any(|bit| orderings[bit] && (number >> bit) & 1 == 1))
        });
    }
}

#[test]
fn vectors_work_lane_by_lane() {
    let body = "%one = insertelement <2 x i32> poison, i32 %a, i64 0
        %both = insertelement <2 x i32> %one, i32 %b, i64 1
        %four = shufflevector <2 x i32> %both, <2 x i32> splat (i32 5), <4 x i32> <i32 1, i32 0, i32 2, i32 0>
        %less = icmp ult <4 x i32> %four, <i32 2, i32 3, i32 9, i32 0>
        %mask = bitcast <4 x i1> %less to i4
        %result = zext i4 %mask to i32";
    assert_on_integers(body, |a, b| u32::from(b < 2) | u32::from(a < 3) << 1 | 4);
}

#[test]
fn unsupported_ir_is_rejected() {
    for (body, cause) in [
        ("%result = udiv i32 %a, %b", "`udiv` is not a known instruction"),
        ("%x = fadd nnan float 1.0, 2.0\n%result = freeze i32 %a", "`nnan` is not a known type"),
        ("%x = fadd double 1.0, 2.0\n%result = freeze i32 %a", "`double` is not a known type"),
        ("%result = load volatile i32, ptr %in", "`volatile` is not a known type"),
        ("%result = load i32, ptr %in, seq_cst", "`seq_cst` is not understood"),
        ("%result = call i32 @llvm.ctpop.i32(i32 %a)", "cannot call @llvm.ctpop.i32"),
        ("%result = call i32 @rand()", "cannot call @rand"),
    ] {
        let error = translation_error("", body);
        assert!(error.contains(cause), "{error}");
    }
    let counter =
        translation_error("@count = internal global i32 0", "%result = load i32, ptr @count");
    assert!(counter.contains("@count can change"), "{counter}");
}
