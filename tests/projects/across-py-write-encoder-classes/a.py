from django.core.serializers.json import DjangoJSONEncoder
def save(p, s):
    p.write_text(DjangoJSONEncoder().encode(s))  # SITE
