define void @f(i1 %c) !prof !{!"entries", i64 1} {
  call void @f(i1 %c), !prof !{!"VP", i32 9, i64 1, i64 1, i64 1}
  call void @f(i1 %c), !memprof !{!{!{}, !"cold"}}
  call void @f(i1 %c), !callsite !{!"frame"}
  br i1 %c, label %end, label %end, !prof !{!"branch_weights", i32 1}
end:
  ret void
}
