@data = global i32 0
@by_variable = ifunc void (), ptr @data
@by_declaration = ifunc void (), ptr @declared
@by_number = ifunc void (), ptr @number

declare ptr @declared()

define i64 @number() {
  ret i64 0
}
