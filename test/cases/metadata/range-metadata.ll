@v = external global i8, !absolute_symbol !{i64 -1, i64 -1}

define void @f(ptr %p) {
  %wraps = load i8, ptr %p, !range !{i8 -5, i8 -3, i8 4, i8 -6}
  %odd = load i8, ptr %p, !range !{i8 0}
  %type = load i8, ptr %p, !range !{i32 0, i32 1}
  %empty = load i8, ptr %p, !range !{i8 0, i8 0}
  %touch = load i8, ptr %p, !range !{i8 0, i8 1, i8 1, i8 2}
  %order = load i8, ptr %p, !range !{i8 4, i8 5, i8 1, i8 2}
  %round = load i8, ptr %p, !range !{i8 1, i8 3, i8 4, i8 5, i8 6, i8 2}
  ret void
}
