; The instructions of LLVM 2.x.
deplibs = [ "m" ]
%pair = type { i32, i8 }
%cell = type i32*
@text = linker_private constant [3 x i8] c"%d\00"
@second = alias weak i8* getelementptr ([3 x i8]* @text, i32 0, i32 1)
global i32 4
target triple = "i386-pc-linux-gnu"

declare i32 @printf(i8*, ...)
declare i8 @narrow(i8 signext) zeroext
declare void @llvm.memcpy.i32(i8*, i8*, i32, i32)
declare i32 @llvm.atomic.load.add.i32.p0i32(i32*, i32)
declare i32 @llvm.atomic.cmp.swap.i32.p0i32(i32*, i32, i32)
declare %pair @both(%pair* byval)

define %pair @both(%pair* byval %p) {
  ret i32 1, i8 2
}

define double @main(%cell %c, double %x, %pair* %p) {
  %n = volatile load %cell %c, align 4
  volatile store i32 %n, i32* @0
  %s = getelementptr [3 x i8]* @text, i32 0, i32 0
  call i32 (i8*, ...)* @printf(i8* %s, i32 %n)
  %b = call i8 @narrow(i8 1 sext) zext
  %m = malloc i8, i32 %n
  call void @llvm.memcpy.i32(i8* %m, i8* @second, i32 2, i32 1)
  free i8* %m
  %old = call i32 @llvm.atomic.load.add.i32.p0i32(i32* %c, i32 1)
  %seen = call i32 @llvm.atomic.cmp.swap.i32.p0i32(i32* %c, i32 %old, i32 0)
  %r = invoke %pair @both(%pair* byval %p) to label %done unwind label %failed
done:
  %g = getresult %pair %r, 1
  %y = add double %x, %x
  ret double %y
failed:
  unwind
}
