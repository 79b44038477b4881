define i32 @pick(i1 %c) {
entry:
  br i1 %c, label %then, label %done
then:
  %n = add i32 1, 2
  br label %done
done:
  ret i32 %n
}
