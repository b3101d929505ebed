from app import ui
def a():
    print(ui.input("x"))
def b():
    ui.print(input())
    ui.open(input())
