@data = global i32 0
@sum = global ptr add (ptr @data, ptr @data)

define void @f(i32 %n, float %x, <2 x i32> %pair) {
entry:
  %a = add float %x, 1.0
  %b = fcmp oeq i32 %n, 0
  %c = load i32, i32 %n
  %d = select i32 %n, i32 1, i32 2
  %e = insertelement <2 x i32> %pair, float %x, i32 0
  br i32 %n, label %done, label %done

done:
  ret void
}
