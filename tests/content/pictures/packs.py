from io import BytesIO

from PIL import Image

from content.pictures import actions


def image_bytes(kind="JPEG", size=(300, 400), mode="RGB", colour="teal", **options):
    saved = BytesIO()
    Image.new(mode, size, colour).save(saved, kind, **options)
    return saved.getvalue()


def pack_of(school, count, name="Our drawings"):
    pack, jpeg = actions.create_pack(school.library, name), image_bytes()
    for number in range(count):
        actions.add_picture(pack, jpeg, f"Drawing number {number}.")
    return pack
