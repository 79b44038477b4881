define i32 @f(i1 %c, ptr %callee) personality ptr @f {
entry:
  %early = add i32 %late, 1
  %late = add i32 %late, 1
  br i1 %c, label %then, label %join

then:
  %result = invoke i32 %callee() to label %join unwind label %pad

pad:
  %exception = landingpad i32 cleanup
  %only_here = add i32 %result, 1
  br label %join

join:
  %merged = phi i32 [ %only_here, %entry ], [ %result, %then ], [ %only_here, %pad ]
  ret i32 %only_here

never_reached:
  %itself = add i32 %itself, %only_here
  ret i32 %itself
}
