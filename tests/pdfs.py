"""Small PDFs, drawn to order."""

from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 600, 800


class Pdf:
    """Places are from the top left."""

    def __init__(self):
        self.content = BytesIO()
        self.canvas = Canvas(self.content, pagesize=(WIDTH, HEIGHT))

    def text(self, x, y, *rows, size=10, bold=False, colour="black", **options):
        self.canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
        self.canvas.setFillColor(colour)
        for number, row in enumerate(rows):
            self.canvas.drawString(x, HEIGHT - y - 1.3 * size * number, row, **options)
        return self

    def box(self, x, y, width, height, colour):
        self.canvas.setFillColor(colour)
        self.canvas.rect(x, HEIGHT - y - height, width, height, stroke=0, fill=1)
        return self

    def page(self):
        self.canvas.showPage()
        return self

    def bytes(self):
        self.canvas.save()
        return self.content.getvalue()
