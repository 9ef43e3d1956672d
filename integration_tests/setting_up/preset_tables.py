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
SHOPIFY_CUSTOMER = {
    "id": "integer",
    "email": "text",
    "phone": "text",
    "verified_email": "boolean",
    "tax_exempt": "boolean",
    "created_at": "timestamp",
}
SHOPIFY_ORDER = {
    "id": "integer",
    "customer_id": "integer",
    "user_id": "integer",
    "email": "text",
    "shipping_address_phone": "text",
    "taxes_included": "boolean",
    "test": "boolean",
    "created_at": "timestamp",
    "processed_at": "timestamp",
    "_fivetran_deleted": "boolean",
}
KLAVIYO_PERSON = {
    **dict.fromkeys(["id", "email", "phone_number", "address_1", "organization"], "text"),
    "created": "timestamp",
    "_fivetran_deleted": "boolean",
}
SALESFORCE_LEAD = {
    **dict.fromkeys(["id", "email", "master_record_id", "converted_contact_id", "owner_id"], "text"),
    **dict.fromkeys(["is_converted", "is_deleted"], "boolean"),
    "created_date": "timestamp",
}
SALESFORCE_CONTACT = {
    **dict.fromkeys(["id", "email", "master_record_id", "account_id", "reports_to_id"], "text"),
    **dict.fromkeys(["is_deleted", "_fivetran_active"], "boolean"),
    "created_date": "timestamp",
}
ZENDESK_USER = {
    "id": "integer",
    **dict.fromkeys(["email", "role", "external_id", "ticket_restriction"], "text"),
    "active": "boolean",
    "created_at": "timestamp",
}


def preset_source(table, preset, **keys):
    return {"name": table, "source": ["raw", table], "preset": preset, **keys}
