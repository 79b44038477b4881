declare !prof !{!"function_entry_count", i64 1} void @declared()

define void @f(ptr %p) {
  %a = add i32 1, 2, !range !{i32 0, i32 1}
  %b = load i32, ptr %p, !nonnull !{}
  %c = add i32 1, 2, !fpmath !{float 1.0}
  %d = add i32 1, 2, !tbaa !{!"int", !{}}
  store i32 0, ptr %p, !prof !{!"branch_weights", i32 1}
  ret void
}
