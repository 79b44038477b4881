@table = global ptr @hanlder
@shape = external global %struct.piont
%struct.point = type { i32, i32 }

define i32 @handler(i32 %value) {
  %twice = add i32 %valeu, %value
  br label %exitt
exit:
  ret i32 %twice, !note !7
}
