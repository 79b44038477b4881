define void @f(i1 %c) {
entry:
  br i1 %c, label %missing, label %stranger

stranger:
  %a = phi i32 [ 0, %late ]
  br label %missing

missing:
  %b = phi i32 [ 0, %entry ]
  br i1 %c, label %twice, label %twice

twice:
  %d = phi i32 [ 0, %missing ], [ 1, %missing ]
  br label %late

late:
  %e = add i32 1, 1
  %g = phi i32 [ 0, %twice ]
  ret void
}
