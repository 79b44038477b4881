; `ptr` and `memory(...)` need LLVM 16. For LLVM 14, irkit writes typed pointers and `readonly`.
define i32 @second(ptr %pair) memory(read) {
  %place = getelementptr inbounds i32, ptr %pair, i64 1
  %value = load i32, ptr %place
  ret i32 %value
}
