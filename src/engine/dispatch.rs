//! The choice of an instruction set, at run time.

/// Evaluates the expression with the token of the best instruction set that the engine uses.
#[macro_export]
macro_rules! with_best_simd {
    ($simd:ident => $body:expr) => {{
        let level = fearless_simd::Level::new();
        // Two of the four x86 levels: each one compiles the whole engine again.
        #[cfg(target_arch = "x86_64")]
        let result = if let Some($simd) = level.as_avx2() {
            $body
        } else {
            let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
            $body
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
}
