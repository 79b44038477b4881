; ModuleID = '<stdin>'
source_filename = "<stdin>"
target triple = "arm64-apple-macosx"

@greeting = constant [6 x i8] c"hello\00"

declare i32 @puts(ptr)

define i32 @main() {
  %1 = call i32 @puts(ptr @greeting)
  ret i32 0
}
