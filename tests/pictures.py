import io

from PIL import Image


def picture(size=(1600, 1200), form="JPEG", colour="red", **options):
    image, output = Image.new("RGB", size, colour), io.BytesIO()
    image.paste("blue", (size[0] // 2, 0, *size))
    image.save(output, form, **options)
    return output.getvalue()
