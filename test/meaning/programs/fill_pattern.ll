; on: x86_64
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@cells = global [5 x i64] zeroinitializer
@count = global i64 3
define i32 @main() {
  %n = load volatile i64, ptr @count
  call void @llvm.experimental.memset.pattern.p0.i64.i64(ptr align 8 @cells, i64 77, i64 %n, i1 false)
  call void @llvm.memset.inline.p0.i64(ptr @cells, i8 1, i64 3, i1 false)
  %first = load volatile i64, ptr @cells
  %third = load volatile i64, ptr getelementptr (i8, ptr @cells, i64 16)
  %fourth = load volatile i64, ptr getelementptr (i8, ptr @cells, i64 24)
  %a = add i64 %first, %third
  %b = add i64 %a, %fourth
  %wrong = icmp ne i64 %b, 65870
  %status = zext i1 %wrong to i32
  ret i32 %status
}
