define i32 @add(i32 %a, i32 %b) {
  %sum = or disjoint i32 %a, %b
  ret i32 %sum
}

@hidden_away = internal global i8 0
@exported = global ptr @hidden_away
