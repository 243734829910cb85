from vouched.cli import app

app(prog_name="vouched")
