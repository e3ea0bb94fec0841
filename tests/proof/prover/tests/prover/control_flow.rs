//! Symbolic execution of branches, loops, calls and memory accesses.

use followspec_prove::logic::Wire;

use crate::support::{result, translate_body, translation_error};

#[test]
fn states_merge_where_branches_join() {
    let body = "%place = alloca [4 x i8], align 4
        store i32 %b, ptr %place
        switch i32 %a, label %end [
        i32 1, label %one
        i32 2, label %two
        ]
        one:
        %is_zero = icmp eq i32 %b, 0
        br i1 %is_zero, label %two, label %end
        two:
        store i32 50, ptr %place
        br label %end
        end:
        %bonus = phi i32 [ 100, %start ], [ 200, %one ], [ 300, %two ]
        %stored = load i32, ptr %place
        %result = add i32 %stored, %bonus";
    let function = translate_body("", body).unwrap();
    for (a, b, expected) in [(0, 7, 107), (1, 7, 207), (1, 0, 350), (2, 7, 350), (3, 0, 100)] {
        assert_eq!(result(&function, a, b), Some(expected));
    }
}

/// Counts the low bits of `%a`, in the two loops that LLVM makes of one with a filter.
#[test]
fn a_loop_may_branch_on_the_input() {
    let body = "br label %outer
        outer:
        %from = phi i32 [ 0, %start ], [ %next, %hit ]
        %result = phi i32 [ 0, %start ], [ %more, %hit ]
        br label %inner
        inner:
        %index = phi i32 [ %from, %outer ], [ %next, %test ]
        %is_done = icmp eq i32 %index, 20
        br i1 %is_done, label %end, label %test
        test:
        %next = add i32 %index, 1
        %shifted = lshr i32 %a, %index
        %is_set = trunc i32 %shifted to i1
        br i1 %is_set, label %hit, label %inner
        hit:
        %more = add i32 %result, 1
        br label %outer
        end:";
    let function = translate_body("", body).unwrap();
    for a in [0, 1, 0b1011, 0xabcde, !0] {
        assert_eq!(result(&function, a, 0), Some((a & 0xfffff).count_ones()));
    }
}

#[test]
fn a_symbolic_trip_count_is_rejected() {
    let body = "br label %again
        again:
        %result = load i32, ptr %in
        %is_done = icmp eq i32 %a, 0
        br i1 %is_done, label %end, label %again
        end:";
    assert!(translation_error("", body).contains("a loop whose length depends on the input"));
}

#[test]
fn a_panic_is_recorded_with_its_path_condition() {
    let checked = "define internal i32 @checked(i32 %x) {\nstart:\n  %is_bad = icmp eq i32 %x, 77\n  \
        br i1 %is_bad, label %bad, label %good\nbad:\n  call void @panic(double 1.0)\n  unreachable\n\
        good:\n  ret i32 %x\n}";
    let body = "%is_wanted = icmp ugt i32 %b, 5
        br i1 %is_wanted, label %call, label %end
        call:
        %value = call fastcc i32 @checked(i32 %a)
        br label %end
        end:
        %result = phi i32 [ 0, %start ], [ %value, %call ]";
    let function = translate_body(checked, body).unwrap();
    let results = [(77, 6), (77, 5), (76, 6)].map(|(a, b)| result(&function, a, b));
    assert_eq!(results, [None, Some(0), Some(76)]);
}

#[test]
fn a_table_is_read_at_a_symbolic_index() {
    let table = r#"@table = private constant <{ [3 x i8] }> <{ [3 x i8] c"\07A\\" }>, align 1"#;
    let body = |mask: u32| {
        format!(
            "%low = and i32 %a, {mask}
            %index = zext nneg i32 %low to i64
            %place = getelementptr i8, ptr @table, i64 %index
            %byte = load i8, ptr %place
            %result = zext i8 %byte to i32"
        )
    };
    let function = translate_body(table, &body(3)).unwrap();
    assert_eq!([0, 1, 2, 3].map(|a| result(&function, a, 0)), [Some(7), Some(65), Some(92), None]);
    assert_eq!(translate_body(table, &body(1)).unwrap().panics, Wire::FALSE);
    assert!(translation_error(table, &body(0xffff)).contains("depends too much on the input"));
}

#[test]
fn a_store_may_have_a_symbolic_address() {
    let body = "%is_first = icmp eq i32 %a, 1
        %place = select i1 %is_first, ptr %in, ptr %second
        store i32 10, ptr %place
        %x = load i32, ptr %in
        %y = load i32, ptr %second
        %result = sub i32 %x, %y";
    let function = translate_body("", body).unwrap();
    assert_eq!([(1, 3), (25, 3)].map(|(a, b)| result(&function, a, b)), [Some(7), Some(15)]);
}
