subdir('own_messages')
subdir('streams')
subdir('fuzzing')
