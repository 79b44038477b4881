target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%wide = type { i8, i128, i8 }

@pair = global [2 x %wide] [%wide { i8 1, i128 2, i8 3 }, %wide zeroinitializer]
@last = global ptr getelementptr ([2 x %wide], ptr @pair, i64 0, i64 1, i32 2)

define i128 @copy(ptr byval(%wide) %from) {
  %to = alloca %wide
  %whole = load %wide, ptr %from
  store %wide %whole, ptr %to
  %member = getelementptr %wide, ptr %to, i64 0, i32 1
  %value = load i128, ptr %member
  ret i128 %value
}
