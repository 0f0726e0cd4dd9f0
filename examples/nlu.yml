version: "3.1"
nlu:
# Bookings
- intent: book_table
  examples: |
    - I want to book a table on [Friday](date)
    - can I get a table for [two people](party)?
- synonym: two people
  examples: |
    - a couple
