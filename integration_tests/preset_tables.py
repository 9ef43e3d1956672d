"""The columns that the presets' makers write, as far as the tests need them."""

SEGMENT_CALL = {
    "id": "text",
    "user_id": "text",
    "anonymous_id": "text",
    "timestamp": "timestamptz",
    "received_at": "timestamptz",
    "uuid_ts": "timestamptz",
}
SNOWPLOW_EVENTS = {
    "event_id": "text",
    "user_id": "text",
    "domain_userid": "text",
    "network_userid": "text",
    "domain_sessionid": "text",
    "event_name": "text",
    "page_url": "text",
    "derived_tstamp": "timestamp",
    "collector_tstamp": "timestamp",
    "load_tstamp": "timestamp",
}
ACTIVITY_STREAM = {
    "activity_id": "text",
    "ts": "timestamp",
    "customer": "text",
    "activity": "text",
    "anonymous_customer_id": "text",
}
HUBSPOT_CONTACT = {
    "id": "integer",
    "property_email": "text",
    "property_hs_merged_object_ids": "text",
    "property_hs_additional_emails": "text",
    "property_createdate": "timestamp",
    "_fivetran_deleted": "boolean",
}
STRIPE_CUSTOMER = {
    "id": "text",
    "email": "text",
    "created": "timestamp",
    "is_deleted": "boolean",
    "livemode": "boolean",
    "delinquent": "boolean",
}


def preset_source(table, preset, **keys):
    return {"name": table, "source": ["raw", table], "preset": preset, **keys}
